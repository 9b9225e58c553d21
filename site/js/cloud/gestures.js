// Pointer, wheel and keys, reduced to four things that can be done to a cloud.

import { textScale } from "../dom.js";

/**
 * @typedef {object} Handlers
 * @property {(dx: number, dy: number, pan: boolean) => void} drag in pixels
 * @property {(factor: number, x: number, y: number) => void} zoom around a place
 * @property {(x: number, y: number) => void} tap
 * @property {() => void} reset
 * @property {boolean} zoomable it has the window to itself, so nothing is left to scroll a page
 */

/** A press that moves less than this many pixels is a tap. */
const SLOP = 6;
const KEY_PIXELS = 12.5;
/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8 };

/**
 * Where a pointer is, in the pixels that the cloud is drawn in.
 * @param {HTMLElement} host
 * @param {MouseEvent} event
 */
export function placeIn(host, { clientX, clientY }) {
  // A slide deck may scale the whole page.
  const { left, top, width } = host.getBoundingClientRect();
  const scale = host.clientWidth / width / textScale(host);
  return { x: (clientX - left) * scale, y: (clientY - top) * scale };
}

/**
 * The stylesheet leaves vertical swipes to the browser, so the page still scrolls on a phone.
 * @param {HTMLElement} host
 * @param {Handlers} handlers
 */
export function listenForGestures(host, { drag, zoom, tap, reset, zoomable }) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pressed = new Map();
  let dragging = false;

  host.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    host.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeIn(host, event));
    dragging = pressed.size > 1;
  });
  host.addEventListener("pointermove", (event) => {
    const from = pressed.get(event.pointerId);
    if (!from) return;
    const to = placeIn(host, event);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    // A finger's vertical swipe is reported here for a moment before the browser scrolls with it.
    const scrolling = !zoomable && event.pointerType === "touch" && Math.abs(dy) > Math.abs(dx);
    dragging ||= Math.hypot(dx, dy) > SLOP && !scrolling;
    if (!dragging) return;
    pressed.set(event.pointerId, to);
    const other = [...pressed.values()].find((place) => place !== to);
    if (!other) return drag(dx, dy, event.shiftKey);
    if (!zoomable) return;
    const [before, after] = [from, to].map(({ x, y }) => Math.hypot(x - other.x, y - other.y));
    drag(dx / 2, dy / 2, true);
    if (before) zoom(after / before, (to.x + other.x) / 2, (to.y + other.y) / 2);
  });
  host.addEventListener("pointerup", (event) => {
    const { x, y } = placeIn(host, event);
    const from = pressed.get(event.pointerId);
    pressed.delete(event.pointerId);
    if (!from || dragging || event.defaultPrevented) return;
    if (Math.hypot(x - from.x, y - from.y) <= 2 * SLOP) tap(x, y);
  });
  host.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  host.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) drag(arrow[0] * KEY_PIXELS, arrow[1] * KEY_PIXELS, event.shiftKey);
    else if (event.key === "Home") reset();
    else if (zoomable && event.key in ZOOMS) {
      const half = 0.5 / textScale(host);
      zoom(ZOOMS[event.key], half * host.clientWidth, half * host.clientHeight);
    } else return;
    event.preventDefault();
  });
  if (!zoomable) return;

  host.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const { x, y } = placeIn(host, event);
      zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 120 : 400)), x, y);
    },
    { passive: false },
  );
}
