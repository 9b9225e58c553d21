// The cloud as it stands, with its legend under it, as a PNG or an SVG file.

import { backToFront, dotLook, inkOf } from "./marks.js";
import { RIM } from "./paint.js";

/** @typedef {import("./cloud.js").Cloud} Cloud */
/** @typedef {{text: string, color?: string, outline?: string}} Key a line of text, or a swatch's */

const FONT = "12px system-ui, sans-serif";
const [MARGIN, LINE, SWATCH] = [12, 20, 14];
const DOTS_AT_ONCE = 8000;

/**
 * The keys set in lines under the picture, and the height of the whole.
 * @param {Key[]} keys
 * @param {{width: number, height: number}} size
 * @param {(text: string, font: string) => number} measure
 */
function footer(keys, size, measure) {
  let [x, y] = [MARGIN, size.height + LINE / 2];
  const placed = keys.map((key) => {
    const indent = key.outline ? SWATCH : 0;
    const width = indent + measure(key.text, FONT);
    if (x > MARGIN && x + width > size.width - MARGIN) [x, y] = [MARGIN, y + LINE];
    const place = { ...key, x, y, indent };
    x += width + MARGIN;
    return place;
  });
  return { placed, height: keys.length ? y + LINE : size.height };
}

/**
 * @param {Cloud} cloud
 * @param {Key[]} keys
 * @returns {Promise<Blob | null>}
 */
export async function png({ frame, painter }, keys) {
  if (!frame) return null;
  const { size, theme } = frame;
  const { placed, height } = footer(keys, size, painter.measure);
  const ratio = painter.canvas.width / size.width;
  const canvas = new OffscreenCanvas(painter.canvas.width, Math.round(height * ratio));
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = theme.paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(painter.canvas, 0, 0);
  for (const { text, color, outline, x, y, indent } of placed) {
    pen.setTransform(4 * ratio, 0, 0, 4 * ratio, (x + 5) * ratio, y * ratio);
    pen.fillStyle = color ?? theme.ink;
    pen.fill(new Path2D(outline));
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    Object.assign(pen, { font: FONT, fillStyle: theme.ink, textBaseline: "middle" });
    pen.fillText(text, x + indent, y);
  }
  return canvas.convertToBlob();
}

/**
 * Text as XML, which has no way to write control characters.
 * @param {string} text
 */
export const escaped = (text) =>
  text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")
    .replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

/**
 * The keys as SVG under a picture, and the height of both.
 * @param {Key[]} keys
 * @param {{width: number, height: number}} size
 * @param {string} ink
 * @param {(text: string, font: string) => number} measure
 */
export function legend(keys, size, ink, measure) {
  const { placed, height } = footer(keys, size, measure);
  const parts = placed.flatMap(({ text, color, outline, x, y, indent }) => [
    outline
      ? `<path d="${outline}" fill="${color}" transform="matrix(4 0 0 4 ${x + 5} ${y})"/>`
      : "",
    `<text x="${x + indent}" y="${y}" dy=".35em">${escaped(text)}</text>`,
  ]);
  return { markup: `<g style="font:${FONT}" fill="${ink}">${parts.join("")}</g>`, height };
}

/** @param {import("./marks.js").Stroke} stroke */
const line = ({ path, color, width, alpha = 1, dash = [] }) =>
  `<path d="${path}" fill="none" stroke="${color}" stroke-width="${width}" opacity="${alpha}"` +
  ` stroke-dasharray="${dash.join(" ") || "none"}"/>`;

/**
 * @param {Cloud} cloud
 * @param {Key[]} keys
 * @returns {Promise<Blob | null>}
 */
export async function svg({ frame, marks, painter }, keys) {
  if (!frame || !marks) return null;
  const { dots, size, theme } = frame;
  const places = frame.places.slice();
  const { markup, height } = legend(keys, size, theme.ink, painter.measure);
  /** @param {number} dot */
  function use(dot) {
    const [x, y, depth] = places.subarray(3 * dot, 3 * dot + 3);
    if (!frame || x < 0 || y < 0 || x > size.width || y > size.height) return "";
    const { radius, alpha } = dotLook(frame, depth);
    const at = `translate(${x.toFixed(1)} ${y.toFixed(1)})scale(${radius.toFixed(2)})`;
    const ink = inkOf(frame, dot);
    const look = `fill="${ink.color}" opacity="${(alpha * ink.alpha).toFixed(2)}"`;
    return `<use href="#s${dots.styles[dot]}" transform="${at}" ${look}/>`;
  }
  const inFront = (/** @type {number} */ dot) =>
    frame.chosen?.[dot] === 0 ? 0 : 1 + Number(dots.styles[dot] !== frame.scene.backdrop);
  const order = backToFront(places).sort((a, b) => inFront(a) - inFront(b));
  const uses = [];
  for (let start = 0; start < order.length; start += DOTS_AT_ONCE) {
    await new Promise((resume) => setTimeout(resume));
    uses.push(
      new Blob([
        order
          .slice(start, start + DOTS_AT_ONCE)
          .map(use)
          .join(""),
      ]),
    );
  }
  const shapes = dots.palette.map(([, d], n) => `<path id="s${n}" d="${d}"/>`);
  const labels = marks.labels.map(
    ({ text, x, y, font, color, alpha }) =>
      `<text x="${x}" y="${y}" dy=".35em" style="font:${font}" fill="${color}" opacity="${alpha}">` +
      `${escaped(text)}</text>`,
  );
  const thumbnails = frame.thumbnails.map(({ dot, image, x, y, width, height }) => {
    const box = `x="${x - width / 2}" y="${y - height / 2}" width="${width}" height="${height}"`;
    const { alpha, color } = inkOf(frame, dot);
    const rim = `stroke="${color}" stroke-width="${2 * RIM}"`;
    const inside = `<rect ${box} ${rim}/><image ${box} href="${image.toDataURL()}"/>`;
    return `<g opacity="${alpha}">${inside}</g>`;
  });
  const parts = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${height}"`,
    ` viewBox="0 0 ${size.width} ${height}"><defs>${shapes.join("")}</defs>`,
    `<rect width="100%" height="100%" fill="${theme.paper}"/><svg height="${size.height}">`,
    ...marks.under.map(line),
    ...uses,
    ...thumbnails,
    ...marks.over.map(line),
    `<g text-anchor="middle" stroke="${theme.paper}" stroke-width="3" stroke-linejoin="round"`,
    ` paint-order="stroke">${labels.join("")}</g></svg>`,
    `${markup}</svg>`,
  ];
  return new Blob(parts, { type: "image/svg+xml" });
}
