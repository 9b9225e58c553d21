// A figure alone on its page, usually in another site's frame.

import { find } from "../dom.js";
import { showChosenControls } from "../embedding/chosen-controls.js";
import { Fit } from "../embedding/fit.js";
import { restWhenAway } from "../embedding/rest.js";
import { PREVIEW, stateOf } from "../embedding/snippet.js";

/** @typedef {import("../figure/figure.js").Figure} Figure */

const hall = matchMedia("screen and (width > 80rem) and (height > 45rem)");

/** @param {Figure[]} figures */
export function embed([figure]) {
  if (!document.body.classList.contains("embed")) return;
  find(figure.root, ".tools").append(...document.querySelectorAll("a.home"));
  showChosenControls(figure);
  keepFitted(figure);
  if (parent === window) return;
  restWhenAway(figure);
  if (window.name === PREVIEW) tellTeachingPage(figure);
}

/**
 * Ask the host for the height of the whole figure, and make do with the height it gives.
 * @param {Figure} figure
 */
function keepFitted(figure) {
  const { root } = figure;
  const fit = new Fit(root);
  let [asked, queued, pressed] = [0, 0, false];

  function refit() {
    // Nothing moves under the reader's finger, and a hidden frame has nothing to measure.
    if (pressed || !innerWidth) return;
    // The full screen has a layout of its own.
    if (root.matches(".full")) return fit.release();
    // In a window of its own it may scroll, unless that is a hall's screen.
    if (parent === window) return hall.matches ? fit.run() : fit.release();
    const height = fit.run();
    const message = { subject: "lti.frameResize", height, unfolded: fit.unfolded };
    // A teacher who chose the frame's height keeps it, whatever script the host runs.
    const fixed = figure.address.get("resize") === "off";
    if (height !== asked && !fixed) parent.postMessage(message, "*");
    asked = fixed ? 0 : height;
  }
  function refitSoon() {
    cancelAnimationFrame(queued);
    queued = requestAnimationFrame(refit);
  }

  refit();
  figure.placing.watchers.add(refitSoon);
  figure.address.watchers.add(refitSoon);
  new ResizeObserver(refitSoon).observe(fit.main);
  addEventListener("resize", refitSoon);
  // A menu that opens under the pointer swallows its release, so a change counts as one.
  for (const type of ["pointerdown", "pointerup", "pointercancel", "change", "keydown"]) {
    addEventListener(type, () => {
      if (pressed) refitSoon();
      pressed = type === "pointerdown";
    });
  }
  // The host's resizing script may load after this page, and then asks.
  addEventListener("message", ({ data }) => {
    if (data !== "highdims.height") return;
    asked = 0;
    refit();
  });
  root.addEventListener(
    "toggle",
    ({ target }) => {
      if (!(target instanceof HTMLDetailsElement)) return;
      refit();
      // Tucked parts return above the fold and its own lie below, so it goes to the middle.
      if (target.open && parent !== window)
        scrollBy(0, target.getBoundingClientRect().top - innerHeight / 2);
    },
    { capture: true },
  );
}

/** @param {Figure} figure */
function tellTeachingPage(figure) {
  // What a reader has set is for this site only. Files have no origin to name.
  const audience = location.protocol === "file:" ? "*" : "/";
  const { name } = figure.config;
  const tell = () => parent.postMessage({ subject: PREVIEW, name, ...stateOf(figure) }, audience);
  tell();
  figure.watch(tell);
}
