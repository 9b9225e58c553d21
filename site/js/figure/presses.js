// Taps and drags on a chart or a sketch. They count near a mark too, since a finger is not exact.

const REACH_PX = 22;
const SLOP_PX = 6;

/**
 * @typedef {object} Surface
 * @property {() => string} aim the action that takes any place pressed, if there is one
 * @property {(event: PointerEvent) => number[]} place in the picture's units
 * @property {(event: PointerEvent) => [number, string][]} taps each mark's distance in pixels, and its changes
 * @property {(event: PointerEvent) => [number, Handle][]} [handles] the same for what can be dragged
 */
/** @typedef {{action: string, key: string}} Handle */

/**
 * @template T
 * @param {[number, T][]} marks
 */
const withinReach = (marks) =>
  marks.filter(([distance]) => distance < REACH_PX).sort(([one], [other]) => one - other)[0]?.[1];

/**
 * @param {HTMLElement} picture
 * @param {import("../state/settings.js").Settings} settings
 * @param {Surface} surface
 */
export function listenForPresses(picture, settings, { aim, place, taps, handles }) {
  /** @type {PointerEvent | undefined} */
  let press;
  let dragging = false;
  /** @type {Handle | undefined} */
  let held;
  /** @param {PointerEvent} event */
  function send(event) {
    const [action, key] = held ? [held.action, `${held.key}:`] : [aim(), ""];
    // Where a handle was let go must stand, though another is dragged before Python answers.
    settings.set({ [action]: key + place(event) }, { fleeting: !held || Boolean(press) });
  }

  picture.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary || settings.linked) return;
    [press, dragging, held] = [event, false, withinReach(handles?.(event) ?? [])];
    // What was pressed may be redrawn or covered; the events must keep coming here.
    picture.setPointerCapture(event.pointerId);
  });
  if (handles) {
    // A finger on a handle may go any way. Safari heeds no touch-action within an SVG.
    const hold = (/** @type {TouchEvent} */ event) => press && held && event.preventDefault();
    picture.addEventListener("touchstart", hold, { passive: false });
  }
  picture.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    const across = Math.abs(event.clientX - press.clientX);
    const down = Math.abs(event.clientY - press.clientY);
    // A finger that sets off up or down is scrolling the page.
    const scrolling = event.pointerType === "touch" && down > across && !held;
    dragging ||= !scrolling && Math.hypot(across, down) > SLOP_PX;
    if (dragging && (held || aim())) send(event);
  });
  picture.addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    press = undefined;
    if (held ? dragging : aim()) return send(event);
    const changes = dragging ? undefined : withinReach(taps(event));
    if (changes) settings.set(JSON.parse(changes));
  });
  picture.addEventListener("pointercancel", () => {
    press = undefined;
  });
}
