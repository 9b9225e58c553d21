// Python's free drawings (figures/kit/sketch.py): their marks are matched by key, and travel.

import { all, find } from "../dom.js";
import { listenForPresses } from "./presses.js";
import { pace, travel } from "./travel.js";

const TRAVELS = new Set("cx cy r rx ry x y dx dy width height d transform opacity".split(" "));

/** The markup that each sketch was last given. @type {WeakMap<Element, string>} */
const given = new WeakMap();
/** @type {WeakSet<Element>} */
const listened = new WeakSet();

/** @param {Element} element */
const keyOf = (element) => `${element.tagName} ${element.getAttribute("data-mark")}`;

/**
 * @param {Element} sketch
 * @param {Element} fresh
 */
export function redrawSketch(sketch, fresh) {
  const markup = fresh.innerHTML;
  if (given.get(sketch) === markup) return;
  // The page opens with a still, whose marks have no keys.
  patch(sketch, fresh, given.has(sketch) ? pace(sketch) : 0);
  given.set(sketch, markup);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {number} ms
 */
function patch(old, fresh, ms) {
  for (const name of old.getAttributeNames()) {
    if (name === "opacity" && !fresh.hasAttribute(name)) fresh.setAttribute(name, "1");
    else if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const [goal, now] = [fresh.getAttribute(name) ?? "", old.getAttribute(name)];
    if (TRAVELS.has(name)) travel(old, name, goal, ms, name === "opacity" ? (now ?? "1") : now);
    else if (now !== goal) old.setAttribute(name, goal);
  }
  if (!old.firstChild && !fresh.firstChild) return;
  if (!old.parentElement?.hasAttribute("data-mark")) patchChildren(old, fresh, ms);
  else if (old.innerHTML !== fresh.innerHTML) old.replaceChildren(...fresh.childNodes);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {number} ms
 */
function patchChildren(old, fresh, ms) {
  const gone = new Set([...old.children].filter((child) => !child.hasAttribute("data-leaving")));
  const known = new Map([...gone].map((child) => [keyOf(child), child]));
  let next = old.firstElementChild;
  for (const child of [...fresh.children]) {
    const match = known.get(keyOf(child));
    const kept = match && gone.delete(match) ? match : undefined;
    if (kept && kept === next) next = next.nextElementSibling;
    else old.insertBefore(kept ?? child, next);
    if (kept) patch(kept, child, ms);
    else if (ms) enter(child, ms);
  }
  for (const child of gone) leave(child, ms);
}

/**
 * @param {Element} mark or a whole layer
 * @param {number} ms
 */
function enter(mark, ms) {
  mark.animate({ opacity: 0, offset: 0 }, ms / 2);
  for (const each of [mark, ...mark.children]) {
    const start = each.getAttribute("data-enter")?.split(" ").map(Number);
    if (!start || each.tagName === "text") continue;
    const places = ["transform", "d", "cx", "cy", "x", "y"].map((name) => each.getAttribute(name));
    const [x, y] = (places.join(" ").match(/-?[\d.]+/g) ?? []).map(Number);
    const translate = [`${start[0] - x}px ${start[1] - y}px`, "0 0"];
    each.animate({ translate }, { duration: ms, easing: "ease-out" });
  }
}

/**
 * @param {Element} mark
 * @param {number} ms
 */
function leave(mark, ms) {
  if (!ms) return mark.remove();
  mark.toggleAttribute("data-leaving", true);
  mark.animate({ opacity: 0 }, { duration: ms / 2, fill: "forwards" }).onfinish = () =>
    mark.remove();
}

/** The pixel of its origin, and the pixels in a unit across and up. @param {Element} sketch */
const unitsOf = (sketch) => (find(sketch, "svg").dataset.units ?? "").split(" ").map(Number);

/**
 * A frame of a move that Python makes.
 * @param {HTMLElement} body
 * @param {Float32Array} places two numbers for each mark of the moving layers
 */
export function moveSketches(body, places) {
  let at = 0;
  for (const sketch of all(body, ".sketch")) {
    const marks = all(sketch, "[data-moving]:not([data-leaving]) > :not([data-leaving])");
    if (!marks.length) continue;
    given.set(sketch, "");
    const [[left, top, across, up], ms] = [unitsOf(sketch), pace(sketch)];
    for (const mark of marks.slice(0, (places.length - at) / 2)) {
      const [x, y] = [left + across * places[at++], top + up * places[at++]].map((n) =>
        n.toFixed(1),
      );
      const transform = mark.getAttribute("transform");
      if (transform) travel(mark, "transform", transform.replace(/\(.*?\)/, `(${x} ${y})`), ms);
      else {
        travel(mark, "cx", x, ms);
        travel(mark, "cy", y, ms);
      }
    }
  }
}

/**
 * How far each of some marks is from the pointer, in pixels, with what `read` makes of it.
 * @template T
 * @param {Element} sketch
 * @param {string} selector
 * @param {PointerEvent} event
 * @param {(mark: HTMLElement) => T} read
 * @returns {[number, T][]}
 */
function marksAround(sketch, selector, { clientX: x, clientY: y }, read) {
  return all(sketch, `${selector}:not([data-leaving], [data-leaving] > *)`).map((mark) => {
    const { left, right, top, bottom } = mark.getBoundingClientRect();
    const outside = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    // Of marks that overlap, the one whose middle is nearest.
    const offCenter = Math.hypot((left + right) / 2 - x, (top + bottom) / 2 - y);
    return [outside + offCenter / 100, read(mark)];
  });
}

/**
 * @param {HTMLElement} body
 * @param {import("../state/settings.js").Settings} settings
 */
export function listenToSketches(body, settings) {
  for (const sketch of all(body, ".sketch")) {
    if (listened.has(sketch)) continue;
    listened.add(sketch);
    listenForPresses(sketch, settings, {
      aim: () => find(sketch, "svg").dataset.aim ?? "",
      place({ clientX, clientY }) {
        const [left, top, across, up] = unitsOf(sketch);
        const box = find(sketch, "svg").getBoundingClientRect();
        /** @type {SVGSVGElement} */
        const shapes = find(sketch, ".shapes");
        const zoom = box.width / shapes.viewBox.baseVal.width;
        return [((clientX - box.x) / zoom - left) / across, ((clientY - box.y) / zoom - top) / up];
      },
      taps: (event) => marksAround(sketch, "[data-tap]", event, (mark) => mark.dataset.tap ?? ""),
      handles: (event) =>
        marksAround(sketch, "[data-drag] > [data-mark]", event, (mark) => ({
          action: mark.parentElement?.dataset.drag ?? "",
          key: mark.dataset.mark ?? "",
        })),
    });
  }
}
