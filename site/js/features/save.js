// "Save" gives a figure's pictures as they stand, with their key and readouts, as SVG or PNG.

import { svg as cloudSvg, escaped, legend } from "../cloud/snapshot.js";
import { all, find, on, save, textScale } from "../dom.js";
import { arrive } from "../figure/travel.js";

/** @typedef {import("../figure/figure.js").Figure} Figure */
/** @typedef {import("../cloud/snapshot.js").Key} Key */

/** What style sheets say of a mark, which a file has to carry itself. */
const STYLES = `fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap
  stroke-linejoin paint-order vector-effect opacity font-family font-size font-weight`.split(/\s+/);
const [MARGIN, HEAD] = [12, 36];
/** Enough for a slide. */
const PNG_WIDTH = 2000;

const pen = () =>
  /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @type {Feature} */
export function saving(figures) {
  for (const figure of figures) {
    const { root, config } = figure;
    on(root, "click", ".tools .save", () => {
      figure.holdStill();
      /** @type {HTMLDialogElement} */ (find(root, "dialog.saving")).showModal();
    });
    on(root, "click", ".saving button", async (/** @type {HTMLButtonElement} */ { value }) => {
      /** @type {HTMLDialogElement} */ (find(root, "dialog.saving")).close();
      if (!value) return;
      const file = await asSvg(figure);
      save(`${config.name}.${value}`, value === "svg" ? file : await asPng(file));
    });
  }
}

/** Whether the reader can see it, or scroll to it. @param {Element} part */
function isShown(part) {
  return getComputedStyle(part).opacity !== "0" && !part.matches("[data-leaving]");
}

/** Any color as rgb, which programs other than browsers can read. @param {string} value */
const portable = (value) =>
  value.replace(/^color\(srgb ([^/)]+)\)/, (_, shares) => {
    const levels = shares
      .split(" ")
      .map((/** @type {string} */ share) => Math.round(255 * Number(share)));
    return `rgb(${levels})`;
  });

/**
 * @param {Element} element
 * @param {Texts} inherited
 */
function styledCopy(element, inherited = {}) {
  const copy = /** @type {SVGElement} */ (element.cloneNode());
  const style = getComputedStyle(element);
  const own = Object.fromEntries(STYLES.map((name) => [name, style.getPropertyValue(name)]));
  for (const name of [...copy.getAttributeNames(), ...STYLES]) {
    if (/^(data-|class|style)/.test(name) || name in own) copy.removeAttribute(name);
  }
  for (const [name, value] of Object.entries(own)) {
    if (value !== inherited[name]) copy.setAttribute(name, portable(value));
  }
  for (const child of element.childNodes) {
    if (!(child instanceof Element)) copy.append(child.cloneNode());
    else if (isShown(child))
      copy.append(styledCopy(child, { ...own, opacity: "1", "vector-effect": "none" }));
  }
  return copy;
}

/** Each text of the key, after its swatch if it has one. @param {Element} part @returns {Key[]} */
function keysIn(part) {
  const swatches = all(part, ".swatch path");
  if (!swatches.length) return [{ text: part.textContent.trim() }];
  return swatches.map((path) => ({
    text: path.parentElement?.parentElement?.textContent.trim() ?? "",
    color: path.getAttribute("fill") ?? "",
    outline: path.getAttribute("d") ?? "",
  }));
}

/** @param {HTMLElement} root @returns {Key[]} */
function keysOf(root) {
  const said = all(root, ".side > *")
    .filter(isShown)
    .flatMap((part) => {
      const [label, output] = [part.querySelector(".label"), part.querySelector("output")];
      if (!label || !output) return [];
      if (output.querySelector(".swatch")) return keysIn(output);
      const items = [...output.children].map((item) => item.textContent.trim()).join(", ");
      return [{ text: `${label.textContent}: ${items || output.textContent}` }];
    });
  return [...said, ...all(root, "[data-key]").flatMap(keysIn)];
}

/** @param {Figure} figure */
export async function asSvg({ root, config, picture }) {
  arrive(root);
  const pictures = all(root, ".stage > *").filter(isShown);
  const boxes = (pictures.length ? pictures : [root]).map((each) => each.getBoundingClientRect());
  const [left, top] = [Math.min(...boxes.map((b) => b.left)), Math.min(...boxes.map((b) => b.top))];
  const zoom = textScale(root);
  const width = (Math.max(...boxes.map((box) => box.right)) - left) / zoom + 2 * MARGIN;
  const height = (Math.max(...boxes.map((box) => box.bottom)) - top) / zoom + HEAD + MARGIN;
  const { color: ink, backgroundColor: paper } = getComputedStyle(document.documentElement);

  /** @param {Element} part */
  async function drawn(part) {
    const box = part.getBoundingClientRect();
    const [x, y] = [box.left - left, box.top - top];
    if (part.matches(".scene")) {
      const file = picture.cloud && (await cloudSvg(picture.cloud, []));
      return `<g transform="translate(${x} ${y})scale(${zoom})">${(await file?.text()) ?? ""}</g>`;
    }
    if (part.matches("p")) {
      const { fontSize, fontWeight, textAlign } = getComputedStyle(part);
      const [across, anchor] =
        textAlign === "center" ? [x + box.width / 2, "middle"] : [x, "start"];
      const look = `font-size="${fontSize}" font-weight="${fontWeight}" text-anchor="${anchor}"`;
      return `<text x="${across}" y="${y}" dy="1em" ${look}>${escaped(part.textContent)}</text>`;
    }
    const copy = styledCopy(part);
    const place = { x, y, width: box.width, height: box.height, overflow: "visible" };
    for (const [name, value] of Object.entries(place)) copy.setAttribute(name, String(value));
    return new XMLSerializer().serializeToString(copy);
  }

  const parts = pictures.flatMap((each) =>
    each.matches(".scene") ? [each] : all(each, ":scope > p, svg:not(svg svg, .swatch)"),
  );
  const ruler = pen();
  const key = legend(keysOf(root), { width, height }, ink, (text, font) => {
    return Object.assign(ruler, { font }).measureText(text).width;
  });
  const content = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${key.height}"`,
    ` viewBox="0 0 ${width} ${key.height}" font-family="system-ui, sans-serif" fill="${ink}">`,
    `<rect width="100%" height="100%" fill="${paper}"/>`,
    `<text x="${MARGIN}" y="24" font-size="16" font-weight="600">${escaped(config.title)}</text>`,
    `<g transform="translate(${MARGIN} ${HEAD})scale(${1 / zoom})">`,
    ...(await Promise.all(parts.map(drawn))),
    `</g>${key.markup}</svg>`,
  ];
  return new Blob(content, { type: "image/svg+xml" });
}

/** @param {Blob} file @returns {Promise<Blob>} */
async function asPng(file) {
  // In a sandboxed frame, a blob's address would make the canvas unreadable.
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await file.text())}`;
  await image.decode();
  const size = { width: PNG_WIDTH, height: Math.round((PNG_WIDTH * image.height) / image.width) };
  const canvas = new OffscreenCanvas(size.width, size.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, size.width, size.height);
  return canvas.convertToBlob();
}
