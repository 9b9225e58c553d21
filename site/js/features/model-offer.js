// The offer to download the sentence model, wherever a figure makes it (kit/model_offer.py).

import { all, find, holdingFocus, on } from "../dom.js";
import { modelOf } from "../encoder/model.js";

/** @param {number} bytes */
const megabytes = (bytes) => Math.ceil(bytes / 1e6);

/** @type {Feature} */
export function modelOffer(figures, { site }) {
  const model = modelOf(site);
  /** The settings with which each figure was last drawn again. @type {Map<object, string>} */
  const served = new Map();

  /** @param {import("../figure/figure.js").Figure} figure */
  function show(figure) {
    if (!figure.root.querySelector(".model-offer")) served.delete(figure);
    for (const offer of all(figure.root, ".model-offer")) {
      if (!model.offered) write(offer, ".why", "This copy of the page has no model.");
      else if (model.state === "unknown") model.look();
      else holdingFocus(figure.root, () => paint(offer));
      if (model.state === "here") queueMicrotask(() => serve(figure, offer));
    }
  }

  /**
   * @param {import("../figure/figure.js").Figure} figure
   * @param {HTMLElement} offer
   */
  function serve(figure, offer) {
    if (!offer.isConnected) return;
    /** @type {HTMLElement | null} */
    const then = offer.querySelector("[data-set]");
    if (then) return then.click();
    const texts = JSON.stringify(figure.settings.texts);
    if (served.get(figure) !== texts && figure.schedule.again()) served.set(figure, texts);
  }

  /** @param {HTMLElement} offer */
  function paint(offer) {
    const { state, missing, received, failure } = model;
    const size = `${megabytes(missing)} MB`;
    const labels = {
      unknown: "",
      absent: `${failure ? "Retry the download" : "Download the model"} (${size})`,
      downloading: "Cancel",
      here: "",
    };
    // One button for all three, so that the keyboard's focus stays on it.
    write(offer, "button", labels[state]);
    const button = find(offer, "button");
    const isNew = button.hidden && state === "absent";
    button.hidden = !labels[state];
    // On a phone it may have come below the edge of the figure's tray.
    if (isNew && offer.closest("figure:focus-within")) button.scrollIntoView({ block: "nearest" });
    /** @type {HTMLProgressElement} */
    const bar = find(offer, "progress");
    bar.hidden = state === "absent";
    if (state === "downloading") bar.value = received / missing;
    else bar.removeAttribute("value");
    const counted = `${Math.floor(received / 1e6)} of ${size}`;
    write(offer, ".count", state === "downloading" ? counted : state === "here" ? "Starting" : "");
    write(
      offer,
      ".why",
      state === "absent" && failure ? `The model did not come: ${failure}.` : "",
    );
  }

  model.onChange = () => {
    if (model.state !== "here") served.clear();
    figures.forEach(show);
  };
  for (const figure of figures) {
    figure.watch(() => show(figure));
    show(figure);
    // A phrase is being typed, so the second that starting takes need not come after it.
    on(figure.root, "input", ".entry input", (/** @type {HTMLInputElement} */ box) => {
      if (box.value.includes(" ")) model.warm();
    });
    on(figure.root, "click", ".model-offer button", () =>
      model.state === "downloading" ? model.cancel() : model.download(),
    );
  }
}

/**
 * Only if it differs, or a screen reader would say it again.
 * @param {HTMLElement} offer
 * @param {string} selector
 * @param {string} text
 */
function write(offer, selector, text) {
  const element = find(offer, selector);
  if (element.textContent !== text) element.textContent = text;
}
