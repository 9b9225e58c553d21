// Very many dots, written straight into pixels: fast with no graphics card.
//
// A pixel takes the color of the foremost dot on it, and grows stronger with every one, so that
// density shows.

import { dotLook, FADED } from "./marks.js";

/** Each style is stamped in this many sizes and strengths, from far to near. */
const DEPTHS = 6;
const STAMP = 32;
/** The most pixels of a dot that counts as hidden when its middle is. */
const SPECK = 13;
/** Of 255: a stamp leaves out the pixels that its dot covers less. */
const LEAST_COVER = 60;

/** @typedef {import("./marks.js").Frame} Frame */

/** @param {string} hex */
function pixelOf(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
  return red | (green << 8) | (blue << 16);
}

export class Crowd {
  #image = new ImageData(1, 1);
  #layers = new Uint8Array(1);
  /** For each style and depth: its color as a pixel, and the offsets and strengths of its pixels. */
  #stamps = [{ color: 0, offsets: new Int32Array(), alphas: new Uint8Array() }];
  #stamped = "";
  /** What the image shows. @type {unknown[]} */
  #shown = [];

  /**
   * @param {Frame} frame
   * @param {number} width
   * @param {number} height
   * @param {number} ratio device pixels to a CSS pixel
   */
  image(frame, width, height, ratio) {
    const wanted = [frame.version, frame.chosen, width, height];
    if (wanted.every((each, at) => each === this.#shown[at])) return this.#image;
    this.#shown = wanted;
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      this.#layers = new Uint8Array(width * height);
    }
    const stamps = this.#stampsFor(frame, width, ratio);
    const pixels = new Uint32Array(this.#image.data.buffer).fill(0);
    const layers = this.#layers.fill(0);
    const { places, chosen } = frame;
    const { styles, axes } = frame.dots;
    const { backdrop = -1 } = frame.scene;
    const gray = pixelOf(FADED.color);
    const isFlat = axes.length === 2;
    const edge = Math.ceil(1.5 * ratio * dotLook(frame, 1).radius) + 1;
    for (let dot = 0; dot < styles.length; dot++) {
      const x = (places[3 * dot] * ratio) | 0;
      const y = (places[3 * dot + 1] * ratio) | 0;
      if (x < edge || y < edge || x >= width - edge || y >= height - edge) continue;
      const depth = (128 + 126 * places[3 * dot + 2]) | 0;
      const isFaded = chosen !== undefined && chosen[dot] === 0;
      // Chosen dots are drawn as the nearest are, so that a few show among many.
      const level = chosen === undefined || isFaded ? (depth * DEPTHS) >> 8 : DEPTHS - 1;
      const { color: own, offsets, alphas } = stamps[styles[dot] * DEPTHS + level];
      const color = isFaded ? gray : own;
      // On a flat picture they are shuffled, or a file sorted by class would hide its first ones.
      const order = isFlat ? Math.imul(dot, 0x9e3779b1) >>> 26 : depth >> 2;
      const layer = 1 + order + (isFaded ? 0 : styles[dot] === backdrop ? 64 : 128);
      const most = isFaded ? (255 * FADED.alpha) | 0 : 255;
      const middle = y * width + x;
      // In the thick of a crowd most specks lie behind others, and would add nothing.
      const isCovered = layer <= layers[middle] && pixels[middle] >>> 24 > most - 16;
      if (isCovered && offsets.length <= SPECK) continue;
      for (let i = 0; i < offsets.length; i++) {
        const place = middle + offsets[i];
        const before = pixels[place];
        const had = before >>> 24;
        const alpha = had < most ? had + (((most - had) * alphas[i]) >> 8) : had;
        if (layer < layers[place]) {
          pixels[place] = (before & 0xffffff) | (alpha << 24);
        } else {
          layers[place] = layer;
          pixels[place] = color | (alpha << 24);
        }
      }
    }
    return this.#image;
  }

  /**
   * @param {Frame} frame
   * @param {number} width
   * @param {number} ratio
   */
  #stampsFor(frame, width, ratio) {
    const { palette } = frame.dots;
    const wanted = `${palette} ${frame.dots.bare} ${width} ${(dotLook(frame, 0).radius * ratio).toFixed(1)}`;
    if (wanted === this.#stamped) return this.#stamps;
    this.#stamped = wanted;
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(STAMP, STAMP).getContext("2d", { willReadFrequently: true })
    );
    const half = STAMP / 2;
    /** The pixels of a shape at each depth, which many styles share. */
    const shapes = new Map(
      [...new Set(palette.map(([, outline]) => outline))].map((outline) => [
        outline,
        Array.from({ length: DEPTHS }, (_, level) => {
          const { radius, alpha } = dotLook(frame, (2 * level + 1) / DEPTHS - 1);
          pen.resetTransform();
          pen.clearRect(0, 0, STAMP, STAMP);
          pen.setTransform(radius * ratio, 0, 0, radius * ratio, half + 0.5, half + 0.5);
          pen.fill(new Path2D(outline));
          const { data } = pen.getImageData(0, 0, STAMP, STAMP);
          const covered = [];
          for (let i = 0; i < STAMP * STAMP; i++)
            if (data[4 * i + 3] > LEAST_COVER) covered.push(i);
          const offset = (/** @type {number} */ i) =>
            (Math.floor(i / STAMP) - half) * width + (i % STAMP) - half;
          return {
            offsets: Int32Array.from(covered, offset),
            alphas: Uint8Array.from(covered, (i) => data[4 * i + 3] * alpha),
          };
        }),
      ]),
    );
    this.#stamps = palette.flatMap(([hex, outline]) => {
      const color = pixelOf(hex);
      return (shapes.get(outline) ?? []).map(({ offsets, alphas }) => ({ color, offsets, alphas }));
    });
    return this.#stamps;
  }
}
