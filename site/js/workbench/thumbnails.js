// Which dots are drawn as their images: as many as have room, so that zooming in shows more.

import { pixelsPerUnit } from "../cloud/camera.js";

/** @typedef {import("../cloud/marks.js").Frame} Frame */

const MOST = 900;
const GAP = 5;

export class Thumbnails {
  #images;

  /** @param {import("./images.js").Images} images */
  constructor(images) {
    this.#images = images;
  }

  /**
   * @param {Frame} frame
   * @returns {Frame["thumbnails"]}
   */
  of(frame) {
    const { dots, places, size } = frame;
    const side = Math.round(
      Math.max(this.#images.side, Math.sqrt((size.width * size.height) / MOST)),
    );
    return spaced(frame, side + GAP).flatMap((dot) => {
      const image = this.#images.get(Number(dots.ids?.[dot]));
      if (!image) return [];
      const scale = side / Math.max(image.width, image.height);
      const [width, height] = [image.width, image.height].map((n) => Math.round(n * scale));
      return [{ dot, image, x: places[3 * dot], y: places[3 * dot + 1], width, height }];
    });
  }
}

/**
 * Dots in sight whose squares do not meet: the selected one and its neighbors, the chosen, the rest.
 * @param {Frame} frame
 * @param {number} side
 */
function spaced({ scene, places, size, camera, chosen }, side) {
  // The grid moves with the picture, so that panning keeps the same images.
  const scale = pixelsPerUnit(camera, size);
  const [left, top] = [camera.x * scale, -camera.y * scale].map(
    (shift) => (((shift % side) + side) % side) + side,
  );
  const across = Math.ceil(size.width / side) + 4;
  const cells = new Int32Array(across * (Math.ceil(size.height / side) + 4)).fill(-1);
  const around = [-1, 1, -across - 1, -across, 1 - across, across - 1, across, across + 1];
  /** @type {number[]} */
  const found = [];

  /** @param {number} dot */
  function offer(dot) {
    const x = places[3 * dot];
    const y = places[3 * dot + 1];
    if (x < 0 || y < 0 || x > size.width || y > size.height) return;
    const cell = (((y + top) / side) | 0) * across + (((x + left) / side) | 0);
    if (cells[cell] >= 0) return;
    for (const step of around) {
      const other = 3 * cells[cell + step];
      if (other < 0) continue;
      if (Math.abs(places[other] - x) < side && Math.abs(places[other + 1] - y) < side) return;
    }
    cells[cell] = dot;
    found.push(dot);
  }

  for (const dot of scene.selected === null ? [] : [scene.selected, ...scene.neighbors]) offer(dot);
  for (let dot = 0; 3 * dot < places.length; dot++) if (chosen?.[dot] !== 0) offer(dot);
  return found;
}
