// The explorer's screen: its tools, keys and panels, around one or two clouds.

import { all, find, on } from "../dom.js";
import { showHovered } from "./hover.js";
import { Images } from "./images.js";
import { Outline } from "./outline.js";
import { Thumbnails } from "./thumbnails.js";
import { Twin } from "./twin.js";

/** @typedef {import("../figure/figure.js").Figure} Figure */
/** @typedef {import("../cloud/cloud.js").Cloud} Cloud */

const ZOOM_STEP = 1.6;

/** @param {Figure} figure */
export function workbench(figure) {
  const { root } = figure;
  /** @type {Map<Cloud, Outline>} */
  const outlines = new Map();
  const twin = new Twin(figure);
  const images = new Images(figure.settings.files, () => {
    for (const cloud of outlines.keys()) cloud.redraw();
  });

  /** @param {Cloud} cloud */
  function equip(cloud) {
    const outline = new Outline(cloud, (drawn) => {
      figure.set({ lasso: JSON.stringify({ ...drawn, twin: cloud === twin.cloud }) });
    });
    outlines.set(cloud, outline);
    const thumbnails = new Thumbnails(images);
    cloud.thumbnails = (frame) => (figure.get("marks") === "images" ? thumbnails.of(frame) : []);
    cloud.missed = () => figure.set({ go: "deselect" });
    cloud.watchers.add(() => images.decorate(root, figure.get("point")));
    showHovered(cloud, images);
    cloud.redraw();
  }

  let marks = "";
  function follow() {
    const [before, file] = [marks, figure.picture.cloud?.dots?.images ?? null];
    marks = `${figure.get("marks")} ${file?.key}`;
    images.take(file);
    // With :has() instead, every answer would restyle the whole page.
    document.body.classList.toggle("working", Boolean(figure.picture.cloud));
    twin.follow();
    const clouds = [figure.picture.cloud, twin.cloud];
    for (const cloud of outlines.keys()) if (!clouds.includes(cloud)) outlines.delete(cloud);
    for (const cloud of clouds) if (cloud && !outlines.has(cloud)) equip(cloud);
    const tool = root.querySelector("[data-tool][aria-pressed=true]")?.getAttribute("data-tool");
    for (const outline of outlines.values()) outline.use(tool ?? "move");
    for (const cloud of marks === before ? [] : outlines.keys()) cloud.redraw();
    images.decorate(root, figure.get("point"));
  }

  figure.watch(follow);
  follow();
  on(root, "click", "[data-tool]", (chosen, event) => {
    for (const button of all(root, "[data-tool]")) {
      button.setAttribute("aria-pressed", String(button === chosen));
    }
    follow();
    // Whoever chose it by key goes on by key.
    if (!(/** @type {MouseEvent} */ (event).detail)) figure.picture.cloud?.host.focus();
  });
  on(root, "click", "[data-zoom]", ({ dataset: { zoom } }) => {
    for (const cloud of outlines.keys()) {
      if (zoom === "center") cloud.center();
      else cloud.zoomBy(zoom === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
    }
  });
  lightGroups(root, outlines);
  keepPanelsInSight(figure);
  listenForKeys(figure);
}

/**
 * A group of the legend stands out while it is pointed at, or has the keyboard's focus.
 * @param {HTMLElement} root
 * @param {Map<Cloud, unknown>} clouds
 */
function lightGroups(root, clouds) {
  /** @param {EventTarget | null} target */
  function light(target) {
    const key = target instanceof Element ? target.closest(".legend [data-set]") : null;
    const isShown = /[1-9]/.test(key?.querySelector("small")?.textContent ?? "");
    const group = isShown
      ? Number(JSON.parse(key?.getAttribute("data-set") ?? "").group)
      : undefined;
    for (const cloud of clouds.keys()) cloud.light(group);
  }
  root.addEventListener("pointerover", (e) => light(e.pointerType === "touch" ? null : e.target));
  root.addEventListener("pointerleave", () => light(null));
  on(root, "focusin", "*", (target) => light(target.matches(":focus-visible") ? target : null));
}

/** @param {Figure} figure */
function keepPanelsInSight(figure) {
  const { root } = figure;
  on(root, "click", "[data-toggle]", (button) => {
    const isOpen = root.classList.toggle(button.dataset.toggle ?? "");
    button.setAttribute("aria-expanded", String(isOpen));
  });
  /** @type {(string | undefined)[]} */
  let [listed, point, refusal] = [];
  figure.watch(() => {
    for (const button of all(root, "[data-toggle]")) {
      button.setAttribute("aria-expanded", String(root.matches(`.${button.dataset.toggle}`)));
    }
    const inspector = root.querySelector(".inspector");
    const heading = inspector?.querySelector(".matches, .selection")?.firstChild;
    const now = `${inspector?.getAttribute("data-tab")} ${heading?.textContent}`;
    if (now !== listed) inspector?.scrollTo(0, 0);
    listed = now;
    const details = inspector?.querySelector(".details");
    if (details?.textContent !== point) details?.scrollIntoView({ block: "nearest" });
    point = details?.textContent;
    /** @type {HTMLInputElement | null} */
    const search = root.querySelector("[name=find]:not(:focus)");
    if (search && !figure.get("query")) search.value = "";
    const { textContent } = find(root, ".alert");
    if (textContent && textContent !== refusal) {
      find(root, ".problem").scrollIntoView({ block: "nearest" });
    }
    refusal = textContent;
  });
}

/** @param {Figure} figure */
function listenForKeys(figure) {
  addEventListener("keydown", (event) => {
    const { target, key, ctrlKey, metaKey, shiftKey } = event;
    if (!figure.picture.cloud || event.defaultPrevented || event.isComposing) return;
    const box = target instanceof Element && target.closest(".entry :is(input, textarea)");
    /** @type {HTMLInputElement} */
    const search = find(figure.root, "[name=find]");
    const step = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    if (key === "Escape" && (!box || box === search)) {
      search.value = "";
      figure.set({ go: "clear" });
    } else if (step && (ctrlKey || metaKey) && !box) {
      event.preventDefault();
      figure.set({ go: step });
    }
  });
}
