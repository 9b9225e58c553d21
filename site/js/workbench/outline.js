// The lasso and the box, by pointer or by keys. Python finds the points inside.

import { pixelsPerUnit } from "../cloud/camera.js";
import { ARROWS, placeIn } from "../cloud/gestures.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{corners: number[][], camera: number[], how: string}} Drawn in the picture's units */

/** In pixels: between two corners, a press that is only a tap, and one key's move. */
const [STRIDE, SLOP, KEY_STEP] = [3, 6, 16];
const SVG = "http://www.w3.org/2000/svg";

export class Outline {
  #tool = "move";
  /** @type {Point[]} */
  #corners = [];
  /** Where the keys have put their pointer. @type {Point | undefined} */
  #cursor;
  /** The pointer that is drawing. @type {number | undefined} */
  #pointer;
  #svg = document.createElementNS(SVG, "svg");
  #cloud;
  #done;

  /**
   * @param {import("../cloud/cloud.js").Cloud} cloud
   * @param {(drawn: Drawn) => void} done
   */
  constructor(cloud, done) {
    this.#cloud = cloud;
    this.#done = done;
    const { host } = cloud;
    this.#svg.classList.add("outline");
    this.#svg.setAttribute("aria-hidden", "true");
    this.#svg.append(...["path", "path"].map((name) => document.createElementNS(SVG, name)));
    host.append(this.#svg);
    // Before the cloud's own gestures, which are left what this does not take.
    const first = { capture: true };
    host.addEventListener("pointerdown", (event) => this.#press(event), first);
    host.addEventListener("pointermove", (event) => this.#move(event), first);
    host.addEventListener("pointerup", (event) => this.#release(event), first);
    host.addEventListener("pointercancel", () => this.#drop());
    host.addEventListener("keydown", (event) => this.#key(event), first);
    host.addEventListener("blur", () => this.#cursor && this.#drop());
  }

  /** @param {string} tool */
  use(tool) {
    if (tool === this.#tool) return;
    this.#tool = tool;
    this.#cloud.host.classList.toggle("outlining", tool !== "move");
    this.#drop();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#drop();
    // A second finger makes it a pinch.
    if (this.#tool === "move" || event.button || !event.isPrimary) return;
    this.#cloud.spin(false);
    this.#pointer = event.pointerId;
    this.#corners = [placeIn(this.#cloud.host, event)];
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerId !== this.#pointer) return;
    event.stopImmediatePropagation();
    const [to, last] = [placeIn(this.#cloud.host, event), this.#corners[this.#corners.length - 1]];
    if (Math.hypot(to.x - last.x, to.y - last.y) < STRIDE) return;
    this.#corners.push(to);
    this.#show();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (event.pointerId !== this.#pointer) return;
    const [from] = this.#corners;
    if (this.#corners.every(({ x, y }) => Math.hypot(x - from.x, y - from.y) <= SLOP)) {
      return this.#drop();
    }
    // A loop ends where it began, which the cloud would take for a tap.
    event.preventDefault();
    this.#corners.push(placeIn(this.#cloud.host, event));
    this.#finish(event);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key } = event;
    const { size } = this.#cloud.frame ?? {};
    if (this.#tool === "move" || !size || event.ctrlKey || event.metaKey) return;
    const { x, y } = this.#cursor ?? { x: size.width / 2, y: size.height / 2 };
    if (key in ARROWS && !event.shiftKey && !event.altKey) {
      const [dx, dy] = ARROWS[key];
      this.#cursor = {
        x: Math.max(0, Math.min(size.width, x + dx * KEY_STEP)),
        y: Math.max(0, Math.min(size.height, y + dy * KEY_STEP)),
      };
    } else if (key === " " || key === "Enter") {
      this.#cursor = { x, y };
      this.#corners.push(this.#cursor);
      const isWhole = this.#tool === "box" || key === "Enter";
      if (isWhole && this.#shape.length > 2) this.#finish(event);
    } else if (key === "Escape" && this.#corners.length) this.#drop();
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.#show();
  }

  get #shape() {
    const corners = [...new Set([...this.#corners, ...(this.#cursor ? [this.#cursor] : [])])];
    if (this.#tool !== "box" || corners.length < 2) return corners;
    const [from, to] = [corners[0], corners[corners.length - 1]];
    return [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }];
  }

  /** @param {PointerEvent | KeyboardEvent} event */
  #finish({ shiftKey, altKey }) {
    const [shape, { frame }] = [this.#shape, this.#cloud];
    this.#drop();
    if (!frame) return;
    const { camera, size } = frame;
    const scale = pixelsPerUnit(camera, size);
    this.#done({
      corners: shape.map(({ x, y }) => [
        camera.x + (x - size.width / 2) / scale,
        camera.y - (y - size.height / 2) / scale,
      ]),
      camera: [camera.turn, camera.tilt],
      how: altKey ? "remove" : shiftKey ? "add" : "replace",
    });
  }

  #drop() {
    this.#corners = [];
    this.#cursor = this.#pointer = undefined;
    this.#show();
  }

  #show() {
    const { width = 1, height = 1 } = this.#cloud.frame?.size ?? {};
    const [shape, cursor] = this.#svg.children;
    const corners = this.#shape.map(({ x, y }) => `${x} ${y}`);
    const at = this.#cursor;
    this.#svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    shape.setAttribute("d", corners.length ? `M${corners.join("L")}Z` : "");
    cursor.setAttribute("d", at ? `M${at.x - 9} ${at.y}h18m-9 -9v18` : "");
  }
}
