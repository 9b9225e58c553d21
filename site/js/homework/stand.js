// Holds one figure at a time. It is taken from its embed page, and shares this page's Python.

import { all, find } from "../dom.js";
import { Figure } from "../figure/figure.js";
import { Address, encode } from "../state/address.js";

/** @typedef {{name: string, start: Texts, watched: string[], style: string}} Setup */

export class Stand {
  /** @type {Figure | undefined} */
  #figure;
  /** The settings that are the student's. @type {string[]} */
  #watched = [];
  #turn = 0;
  #holder;
  #page;

  /**
   * @param {HTMLElement} holder
   * @param {Page} page
   */
  constructor(holder, page) {
    this.#holder = holder;
    this.#page = page;
  }

  clear() {
    this.#turn++;
    this.#figure?.close();
    this.#figure = undefined;
    this.#holder.replaceChildren();
  }

  /**
   * @param {Setup} setup
   * @param {Texts} own where the student had left it
   * @param {(own: Texts) => void} keep
   */
  async show({ name, start, watched, style }, own, keep) {
    this.clear();
    const turn = this.#turn;
    const root = await fetched(name);
    if (turn !== this.#turn) return;
    const sheet = Object.assign(document.createElement("style"), { textContent: style });
    this.#holder.replaceChildren(sheet, root);
    const address = new Address(encode(Object.entries({ ...start, ...own })));
    const { site, engine } = this.#page;
    this.#figure = new Figure(root, { address, engine, site, eager: true });
    this.#watched = watched;
    this.#figure.open();
    address.watchers.add(() => keep(this.#own));
    // What the task leaves of "More" is not an extra.
    for (const fold of all(root, "details.more")) fold.toggleAttribute("open", true);
  }

  get #own() {
    const texts = Object.entries(this.#figure?.settings.texts ?? {});
    return Object.fromEntries(texts.filter(([name]) => this.#watched.includes(name)));
  }

  /**
   * The student's settings, once the figure has taken all that was typed into it.
   * @returns {Promise<Texts | undefined>} undefined if there is no figure, or it shows a problem
   */
  async settled() {
    const figure = this.#figure;
    if (!figure) return undefined;
    const { root } = figure;
    // On a phone, a tap on a button need not take the focus from a box.
    for (const box of all(root, "input:focus")) box.blur();
    figure.schedule.see(true);
    while (root.isConnected && root.dataset.state === "computing") {
      await new Promise(requestAnimationFrame);
    }
    return root.isConnected && root.dataset.state !== "error" ? this.#own : undefined;
  }
}

/** @param {string} name */
async function fetched(name) {
  const url = new URL(`embed/${name}.html`, document.baseURI);
  const response = await fetch(url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const root = document.adoptNode(find(page, "[data-figure]"));
  const script = find(root, "script");
  const config = JSON.parse(script.textContent);
  script.textContent = JSON.stringify({ ...config, states: new URL(config.states, url) });
  // A parser without scripts takes this for content.
  for (const part of all(root, "noscript")) part.remove();
  return root;
}
