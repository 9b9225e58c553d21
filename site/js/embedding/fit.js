// Fits a figure to its frame.
//
// In a large frame its type and its pictures grow. In a short one the pictures shrink and lesser
// parts are tucked behind "More", by a style sheet, because each answer rewrites the elements.

import { all, find, textScale } from "../dom.js";

/** Parts are tucked away before a picture gets less height than this. */
const fairPicture = (/** @type {number} */ scale) =>
  Math.min(innerHeight * (innerWidth > innerHeight ? 0.62 : 0.5), 340 * scale);
const SMALLEST_PICTURE = 120;
const NEIGHBORS = ".side > :is(.true-neighbors, .screen-neighbors)";

/**
 * Selectors of the parts that can be tucked away, the most needed first.
 * @param {HTMLElement} root
 */
function partsOf(root) {
  /** @type {(parent: string, kind: string) => string[]} */
  const each = (parent, kind) =>
    all(root, `${parent} > ${kind}`).flatMap((part, index) =>
      part.offsetHeight ? [`${parent} > :nth-child(${index + 1} of ${kind})`] : [],
    );
  // A chart is there to be changed by its sliders; a cloud's only repeat what dragging does.
  const sliders = root.querySelector(".scene") ? ":not(*)" : ".slider";
  const controls = [sliders, `:not(${sliders})`].flatMap((kind) => each(".body > .controls", kind));
  const isEditable = (/** @type {string} */ grid) => root.querySelector(`${grid} input`);
  const readouts = each(".side", ".readout");
  // Sketches are there to be compared, so they shrink together.
  const charts = each(".stage:not(.sketches)", "*").slice(1);
  return [
    ".body > .notes",
    // A table that can be edited is what its picture is made of.
    ...each(".grids", "*").filter(isEditable),
    ...controls.splice(0, 1),
    ...readouts.splice(0, 1),
    NEIGHBORS,
    ...charts.splice(0, 1),
    ...controls.splice(0, 1),
    ...readouts.splice(0, 1),
    ...controls,
    ...charts,
    ...readouts,
    ".body > .sentences",
    ...each(".side", `.picks:not(${NEIGHBORS})`),
    ...each(".grids", "*").filter((grid) => !isEditable(grid)),
    ".side .shares",
    "figcaption",
  ].filter((selector) => all(root, selector).some((part) => part.offsetHeight));
}

/**
 * Selectors of the controls that change nothing that can be seen.
 * @param {HTMLElement} root
 */
function idleControls(root) {
  const isSeen = (/** @type {string} */ name) =>
    all(root, `[data-part="${name}"]`).some((part) => part.offsetHeight);
  return all(root, "[data-changes-only]")
    .filter((control) => !control.dataset.changesOnly?.split(" ").some(isSeen))
    .map((control) => `[data-control="${control.dataset.control}"]`);
}

export class Fit {
  #sheet = document.head.appendChild(document.createElement("style"));
  #page = document.documentElement;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.main = find(document, "main");
  }

  /** Whether the reader has opened "More" or "Data". */
  get unfolded() {
    return Boolean(this.root.querySelector(".body > details[open]"));
  }

  get #height() {
    return Math.ceil(this.main.getBoundingClientRect().height);
  }

  get #fits() {
    return this.#height <= innerHeight;
  }

  /** Undo it all. */
  release() {
    this.#page.classList.remove("still-frame", "hall", "tight", "roomy");
    this.#tuck([]);
  }

  /** @returns {number} the height that the whole figure would like, whatever the frame's is */
  run() {
    const { classList } = this.#page;
    const scrolled = scrollY;
    this.release();
    // Measured with no scrollbar, whose coming and going would change the answer.
    classList.add("still-frame");
    const natural = this.#height;
    // A zoomed page may round the frame by a pixel, which only cuts into the margin.
    const granted = Math.abs(natural - innerHeight) <= 1;
    if (!granted) {
      classList.add("hall");
      const roomy = this.#fits;
      classList.add(roomy ? "roomy" : "tight");
      if (roomy) this.#fill(0);
      else if (this.unfolded) this.#limit(fairPicture(textScale(this.root)));
      else this.#squeeze();
    }
    classList.toggle("still-frame", granted || this.#fits);
    scrollTo(0, scrolled);
    return natural;
  }

  #squeeze() {
    this.#limit(fairPicture(textScale(this.root)));
    if (!this.#fits) {
      // What the reader is using stays, whatever else has to go.
      const parts = partsOf(this.root).filter((part) => !document.activeElement?.closest(part));
      let tucked = parts;
      for (const part of parts) {
        const others = tucked.filter((other) => other !== part);
        this.#tuck(others);
        if (this.#fits) tucked = others;
      }
      this.#tuck(tucked);
      this.#tuck([...tucked, ...idleControls(this.root)]);
    }
    this.#fill(SMALLEST_PICTURE);
  }

  /** Give the pictures all the height that is left. @param {number} least */
  #fill(least) {
    let [low, high] = [least, innerHeight];
    while (high - low > 2) {
      const middle = Math.floor((low + high) / 2);
      this.#limit(middle);
      if (this.#fits) low = middle;
      else high = middle;
    }
    this.#limit(low);
  }

  /** @param {number} pixels the height of a picture: exactly if tight, at least if roomy */
  #limit(pixels) {
    this.root.style.setProperty("--picture", `${Math.round(pixels)}px`);
  }

  /** @param {string[]} parts */
  #tuck(parts) {
    this.#sheet.textContent = parts.length
      ? `${parts} { display: none !important } .body > .more { display: block !important }`
      : "";
  }
}
