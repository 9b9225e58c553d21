// Paints a frame's marks on a canvas.

import { textScale } from "../dom.js";
import { Crowd } from "./crowd.js";
import { backToFront, dotLook, inkOf } from "./marks.js";

/** @typedef {import("./marks.js").Frame} Frame */

/** Beyond this many dots, drawing each as a path is too slow for a frame. */
const MOST_PATHS = 1200;
export const RIM = 2;

export class Painter {
  #crowd = new Crowd();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /**
   * @param {string} text
   * @param {string} font
   */
  measure = (text, font) => {
    if (this.pen.font !== font) this.pen.font = font;
    return this.pen.measureText(text).width;
  };

  /**
   * @param {Frame} frame
   * @param {ReturnType<typeof import("./marks.js").marks>} marks
   */
  paint(frame, { under, over, labels }) {
    const { canvas, pen } = this;
    const ratio = Math.min(devicePixelRatio, 2) * textScale(canvas);
    const [width, height] = [frame.size.width, frame.size.height].map((n) => Math.round(n * ratio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    if (frame.dots.labels.length > MOST_PATHS) {
      pen.putImageData(this.#crowd.image(frame, width, height, ratio), 0, 0);
      this.#stroke(under);
    } else {
      pen.clearRect(0, 0, width, height);
      this.#stroke(under);
      this.#dots(frame, ratio);
    }
    this.#thumbnails(frame);
    this.#stroke(over);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    Object.assign(pen, { strokeStyle: frame.theme.paper, lineWidth: 3 });
    pen.setLineDash([]);
    for (const { text, x, y, font, color, alpha } of labels) {
      Object.assign(pen, { font, fillStyle: color, globalAlpha: alpha });
      pen.strokeText(text, x, y);
      pen.fillText(text, x, y);
    }
  }

  /** Each in a rim of its dot's color. @param {Frame} frame */
  #thumbnails(frame) {
    const { pen } = this;
    for (const { dot, image, x, y, width, height } of frame.thumbnails) {
      const [left, top] = [Math.round(x - width / 2), Math.round(y - height / 2)];
      const { alpha, color } = inkOf(frame, dot);
      Object.assign(pen, { globalAlpha: alpha, fillStyle: color });
      pen.fillRect(left - RIM, top - RIM, width + 2 * RIM, height + 2 * RIM);
      pen.drawImage(image, left, top, width, height);
    }
  }

  /** @param {import("./marks.js").Stroke[]} strokes */
  #stroke(strokes) {
    for (const { path, color, width, alpha = 1, dash = [] } of strokes) {
      Object.assign(this.pen, { strokeStyle: color, lineWidth: width, globalAlpha: alpha });
      this.pen.setLineDash(dash);
      this.pen.stroke(new Path2D(path));
    }
  }

  /**
   * @param {Frame} frame
   * @param {number} ratio
   */
  #dots(frame, ratio) {
    const { pen } = this;
    const { places, dots } = frame;
    const shapes = dots.palette.map(([, outline]) => new Path2D(outline));
    for (const dot of backToFront(places)) {
      const { radius, alpha } = dotLook(frame, places[3 * dot + 2]);
      const scale = radius * ratio;
      pen.setTransform(scale, 0, 0, scale, places[3 * dot] * ratio, places[3 * dot + 1] * ratio);
      const ink = inkOf(frame, dot);
      pen.fillStyle = ink.color;
      pen.globalAlpha = alpha * ink.alpha;
      pen.fill(shapes[dots.styles[dot]]);
    }
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  }
}
