// What a reader has made, kept for as long as the tab lives. Where storage is denied, nothing is.

export class Shelf {
  #prefix;
  #lasting;

  /**
   * @param {string} prefix sets its names apart from those of other pages
   * @param {boolean} [lasting] whether it outlives the tab
   */
  constructor(prefix, lasting = false) {
    this.#prefix = `highdims ${prefix} `;
    this.#lasting = lasting;
  }

  /** Even to name it may be denied. */
  get #storage() {
    return this.#lasting ? localStorage : sessionStorage;
  }

  /**
   * @param {string} name
   * @returns {any} undefined if nothing is kept
   */
  get(name) {
    try {
      return JSON.parse(this.#storage.getItem(this.#prefix + name) ?? "");
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value undefined to keep nothing
   */
  set(name, value) {
    try {
      // First, so that if the new value is too large, an old one cannot come back in its place.
      this.#storage.removeItem(this.#prefix + name);
      if (value !== undefined) this.#storage.setItem(this.#prefix + name, JSON.stringify(value));
    } catch {
      // Denied or full. The page works as well, until it is reloaded.
    }
  }
}
