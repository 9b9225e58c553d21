// The settings that a link can carry. A page ties one to its location; a notebook needs none.

/** The key of a teacher's own words. See figures/kit/word_link.py. */
export const WORDS = "vocabulary";

/** @param {Iterable<[string, string]>} entries */
export function encode(entries) {
  return new URLSearchParams([...entries]).toString().replaceAll("%2C", ",");
}

export class Address {
  /** Keys that the page or some figure has a use for. */
  claimed = new Set(["theme", "controls", "resize", WORDS]);
  /** @type {Set<() => void>} */
  watchers = new Set();

  /** @param {string} [text] as it stands after a # */
  constructor(text = "") {
    this.entries = new Map(new URLSearchParams(text));
  }

  /** @param {string} key */
  get(key) {
    return this.entries.get(key);
  }

  /** @param {[string, string | null][]} changes null removes a key */
  change(changes) {
    for (const [key, text] of changes) {
      if (text === null) this.entries.delete(key);
      else this.entries.set(key, text);
    }
    for (const watcher of this.watchers) watcher();
  }

  /** @param {string} text */
  replace(text) {
    this.entries = new Map(new URLSearchParams(text));
    this.change([]);
  }

  toString() {
    return encode(this.entries);
  }
}
