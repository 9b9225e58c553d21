// Each row's image, cut from the reader's own file when it is first wanted. Nothing is fetched.

import { all, bytesOf } from "../dom.js";

/** In pixels: the longest side that is kept of an image. */
const KEPT_SIDE = 96;
const MOST_KEPT = 3000;
const AT_ONCE = 8;

export class Images {
  /** @type {{file: ImageFile, cut: (row: number) => Promise<ImageBitmap>} | undefined} */
  #source;
  /** Null for one that cannot be shown, or is on its way. @type {Map<number, HTMLCanvasElement | null>} */
  #kept = new Map();
  /** The last asked for are decoded first. @type {Set<number>} */
  #wanted = new Set();
  #busy = 0;
  #files;
  #arrived;

  /**
   * @param {Map<string, File>} files
   * @param {() => void} arrived
   */
  constructor(files, arrived) {
    this.#files = files;
    this.#arrived = arrived;
  }

  /** @param {ImageFile | null} file */
  take(file) {
    if (file?.key === this.#source?.file.key) return;
    this.#kept = new Map();
    this.#wanted.clear();
    this.#source = undefined;
    if (!file) return;
    const own = this.#files.get(file.path ?? "")?.slice(...(file.span ?? []));
    const blob = own ?? new Blob([bytesOf(file.bytes ?? "")]);
    this.#source = { file, cut: cutter(file, blob) };
  }

  /** On the picture. Few pixels need little room. */
  get side() {
    const file = this.#source?.file;
    return file?.kind === "pixels" && file.side <= 16 ? 24 : 40;
  }

  /** If it is not there yet, it is sent for. @param {number} row */
  get(row) {
    const image = this.#kept.get(row);
    if (image !== undefined || !this.#source) return image;
    this.#wanted.delete(row);
    this.#wanted.add(row);
    // The camera has long left those.
    if (this.#wanted.size > MOST_KEPT / 2) this.#wanted.delete(first(this.#wanted));
    if (this.#busy < AT_ONCE) this.#decode();
    return undefined;
  }

  async #decode() {
    this.#busy++;
    while (this.#source && this.#wanted.size) {
      const [row, kept] = [[...this.#wanted][this.#wanted.size - 1], this.#kept];
      this.#wanted.delete(row);
      kept.set(row, null);
      if (kept.size > MOST_KEPT) kept.delete(first(kept.keys()));
      // An image that the browser cannot decode stays a dot.
      kept.set(row, await this.#source.cut(row).then(small, () => null));
      this.#arrived();
    }
    this.#busy--;
  }

  /** @param {HTMLCanvasElement} image */
  copy(image) {
    const canvas = canvasOf(image, 1);
    canvas.className = "row-image";
    canvas.dataset.of = this.#source?.file.key;
    canvas.setAttribute("aria-hidden", "true");
    return canvas;
  }

  /**
   * Put its image on each button that selects a point, and by the selected point's label.
   * @param {HTMLElement} root
   * @param {string} selected
   */
  decorate(root, selected) {
    for (const old of all(root, ".inspector .row-image")) {
      if (old.dataset.of !== this.#source?.file.key) old.remove();
    }
    if (!this.#source) return;
    for (const part of all(root, `.inspector :is([data-set^='{"point"'], .details > .label)`)) {
      const row = part.dataset.set ? JSON.parse(part.dataset.set).point : selected;
      const image = row && !part.querySelector("canvas") && this.get(Number(row));
      if (image) part.prepend(this.copy(image));
    }
  }
}

/** @param {Iterable<number>} rows */
const first = ([row]) => row;

/**
 * @param {ImageBitmap | HTMLCanvasElement} image
 * @param {number} scale
 */
function canvasOf(image, scale) {
  const [width, height] = [image.width, image.height].map((n) => Math.ceil(n * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // Few pixels stay sharp, and what is transparent shows alike in both themes.
  Object.assign(pen, { imageSmoothingEnabled: scale < 1, fillStyle: "#fff" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return canvas;
}

/** @param {ImageBitmap} bitmap */
function small(bitmap) {
  const scale = KEPT_SIDE / Math.max(bitmap.width, bitmap.height);
  const canvas = canvasOf(bitmap, scale < 1 ? scale : Math.floor(scale));
  bitmap.close();
  return canvas;
}

/**
 * @param {ImageFile} file
 * @param {Blob} blob
 * @returns {(row: number) => Promise<ImageBitmap>}
 */
function cutter(file, blob) {
  if (file.kind === "sprite") {
    const [sprite, [width, height], { across }] = [createImageBitmap(blob), file.cell, file];
    sprite.catch(() => {});
    return async (row) => {
      const [x, y] = [(row % across) * width, Math.floor(row / across) * height];
      return createImageBitmap(await sprite, x, y, width, height);
    };
  }
  if (file.kind === "zip") {
    const entries = new Float64Array(bytesOf(file.entries).buffer);
    return async (row) =>
      createImageBitmap(await unzipped(blob, entries.slice(4 * row, 4 * row + 4)));
  }
  const { side, channels } = file;
  const bytes = blob.arrayBuffer();
  return async (row) => {
    const numbers = new Uint8Array(await bytes, row * side * side * channels);
    const image = new ImageData(side, side);
    for (let i = 0; i < image.data.length; i++) {
      image.data[i] = i % 4 === 3 ? 255 : numbers[(i >> 2) * channels + ((i % 4) % channels)];
    }
    return createImageBitmap(image);
  };
}

/**
 * @param {Blob} zip
 * @param {Float64Array} entry as readers/images.py lists it
 */
async function unzipped(zip, [offset, packed, size, isDeflated]) {
  const header = new DataView(await zip.slice(offset, offset + 30).arrayBuffer());
  const start = offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
  const stored = zip.slice(start, start + packed);
  if (!isDeflated) return stored;
  let left = size;
  const asDeclared = new TransformStream({
    transform(chunk, stream) {
      left -= chunk.length;
      if (left < 0) stream.error(new Error("An image is larger than its zip declares."));
      else stream.enqueue(chunk);
    },
  });
  const unpacked = stored.stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Response(unpacked.pipeThrough(asDeclared)).blob();
}
