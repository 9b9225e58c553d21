// A figure's private settings and the files that they name, kept on a shelf through a reload.

import { toBase64 } from "../blobs.js";
import { bytesOf } from "../dom.js";

/** @typedef {import("../state/settings.js").Settings} Settings */

/** A tab's storage holds about five million characters, and a file grows by a third there. */
const MOST_BYTES = 3_500_000;

/** @param {Settings} settings */
const privateTexts = (settings) => settings.departures(settings.texts, ({ key }) => !key);

/** @param {Settings} settings */
function namedFiles(settings) {
  const named = new Set(privateTexts(settings).flatMap(([, text]) => text.split("\n")));
  return [...settings.files].filter(([path]) => named.has(path));
}

/**
 * For a saved file, however large they are.
 * @param {Settings} settings
 * @returns {Promise<Kept>}
 */
export async function keptOf(settings) {
  /** @type {Kept} */
  const kept = { texts: privateTexts(settings), files: [] };
  for (const [path, file] of namedFiles(settings)) kept.files.push([path, await toBase64(file)]);
  return kept;
}

export class Keepsakes {
  /** The files that have been read, as base 64, by their paths. @type {Map<string, string>} */
  #encoded = new Map();
  #kept = "[]";
  #settings;
  #shelf;
  #name;

  /**
   * @param {Settings} settings
   * @param {import("../shelf.js").Shelf} shelf
   * @param {string} name
   */
  constructor(settings, shelf, name) {
    this.#settings = settings;
    this.#shelf = shelf;
    this.#name = name;
  }

  /** Gives the files back to the settings. @returns {Texts} */
  restore() {
    const { texts = [], files = [] } = this.#shelf.get(this.#name) ?? window.savedFile?.kept ?? {};
    this.#encoded = new Map(files);
    for (const [path, text] of this.#encoded) {
      this.#settings.files.set(path, new File([bytesOf(text)], path));
    }
    return Object.fromEntries(texts);
  }

  keep() {
    const settings = this.#settings;
    const texts = privateTexts(settings);
    const kept = JSON.stringify(texts);
    if (kept === this.#kept) return;
    this.#kept = kept;
    const chosen = namedFiles(settings);
    const unread = chosen.find(([path]) => !this.#encoded.has(path));
    const files = chosen.map(([path]) => [path, this.#encoded.get(path)]);
    // Settings without their file would only be refused.
    this.#shelf.set(this.#name, texts.length && !unread ? { texts, files } : undefined);
    if (unread && unread[1].size <= MOST_BYTES) this.#read(...unread);
  }

  /**
   * @param {string} path
   * @param {File} file
   */
  #read(path, file) {
    // A file that has left the disk is simply not kept.
    toBase64(file).then(
      (text) => {
        this.#encoded.set(path, text);
        this.#kept = "";
        this.keep();
      },
      () => {},
    );
  }
}
