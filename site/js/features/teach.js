// The teaching page: a preview whose state flows into a snippet.

import { all, calm, find, loadScript, on, write } from "../dom.js";
import { keepChoices } from "../embedding/kept-choices.js";
import { siteAddress } from "../embedding/site-address.js";
import { fill, linkTo, listenForCopies, offer, PREVIEW, warning } from "../embedding/snippet.js";
import { TypedWords } from "../embedding/typed-words.js";
import { WORDS } from "../state/address.js";

/** @typedef {import("../embedding/snippet.js").State} State */
/** @typedef {import("../figure/figure.js").Figure} Figure */
/**
 * @typedef {object} Entry what facts/teach.py tells of a figure
 * @property {Record<string, string>} snippets by host
 * @property {string[] | null} ofWords the settings that follow the words, if it shows any
 */

const CHOICES = "[name=controls], [name=theme], [name=height], [name=site], [name=host]";

/** @type {Feature} */
export function teach(figures, page) {
  for (const root of all(document, ".composer")) {
    // Without its pictures the gallery is still a list of titles.
    loadScript(document.body.dataset.gallery ?? "").then(showPictures, () => {});
    new Composer(
      root,
      page,
      figures.find((figure) => root.contains(figure.root)),
    );
  }
}

function showPictures() {
  for (const place of all(document, "[data-picture]")) {
    place.innerHTML = window.gallery[place.dataset.picture ?? ""];
  }
}

class Composer {
  #figure = "";
  #wholeHeight = 0;
  /** What each figure's preview last said of itself. @type {Record<string, State>} */
  #states;
  /** @type {Map<string, Entry>} */
  #entries;
  /** The link to the teacher's words that the preview has. @type {string | undefined} */
  #previewed;
  /** The source of the words that the teacher has agreed to put in links. @type {string | undefined} */
  #agreed;
  #words;
  #address;
  #shelf;

  /**
   * @param {HTMLElement} root
   * @param {Page} page
   * @param {Figure} [panel] for the teacher's own words
   */
  constructor(root, { address, shelf }, panel) {
    this.#states = shelf.get("previews") ?? {};
    this.#entries = new Map(
      all(root, ".figure-choice").map(({ dataset }) => [
        dataset.forFigure ?? "",
        JSON.parse(dataset.entry ?? ""),
      ]),
    );
    this.#address = address;
    this.#shelf = shelf;
    this.root = root;
    /** @type {HTMLIFrameElement} */
    this.frame = find(root, "iframe");
    /** @type {HTMLInputElement} */
    this.height = find(root, "[name=height]");
    /** @type {HTMLInputElement} */
    this.site = find(root, "[name=site]");
    this.site.value = new URL(".", document.baseURI).href;
    keepChoices(root, CHOICES, shelf);

    if (panel) {
      const names = [...this.#entries].flatMap(([name, { ofWords }]) => (ofWords ? [name] : []));
      this.#words = new TypedWords(find(root, ".own-words-step"), panel, shelf, names);
      this.#words.onChange = () => this.#write();
    }
    on(root, "input", "[name=figure]", () => address.change([["figure", this.#chosen("figure")]]));
    on(root, "input", "[name=theme], [name=controls], [name=height]", () => this.#preview());
    root.addEventListener("input", () => this.#write());
    // Arrow keys go through the gallery, which must then stay in sight.
    on(root, "click", ".tile", (tile, event) => {
      const byKeys =
        event.target instanceof HTMLInputElement && !(/** @type {UIEvent} */ (event).detail);
      if (byKeys && tile.matches(".gallery *")) return;
      requestAnimationFrame(() => {
        const next = this.#entry.ofWords && !this.#own ? ".own-words-step" : "#preview";
        find(root, next).scrollIntoView({ behavior: calm.matches ? "auto" : "smooth" });
      });
    });
    on(root, "click", ".holds button", () => {
      this.#agreed = this.#words?.state.source;
      shelf.set("agreed", this.#agreed);
      this.#write();
      find(root, ".frame textarea").focus();
    });
    this.#agreed = shelf.get("agreed");
    listenForCopies(root);
    addEventListener("message", ({ source, data }) => {
      if (source !== this.frame.contentWindow) return;
      if (data?.subject === PREVIEW) this.#note(data);
      if (data?.subject === "lti.frameResize") this.#measure(data);
      this.#write();
    });
    address.watchers.add(() => this.#followAddress());
    this.#followAddress();
  }

  /** @returns {State} */
  get #state() {
    return this.#states[this.#figure] ?? { entries: [], partial: false };
  }

  get #entry() {
    return /** @type {Entry} */ (this.#entries.get(this.#figure));
  }

  /** The teacher's words, if there are any and this figure shows words. */
  get #own() {
    const state = this.#words?.state;
    return this.#entry.ofWords && state?.link !== undefined ? state : undefined;
  }

  /** @param {string} name of a group of radio buttons */
  #chosen(name) {
    return /** @type {HTMLInputElement} */ (find(this.root, `[name=${name}]:checked`)).value;
  }

  /** @param {State & {name: string}} report */
  #note({ name, entries, partial }) {
    // The preview may still be speaking of what it showed before.
    if (name !== this.#figure || new Map(entries).get(WORDS) !== this.#previewed) return;
    this.#states[name] = { entries, partial };
    this.#shelf.set("previews", this.#states);
  }

  /** @param {{height: number, unfolded: boolean}} report */
  #measure({ height, unfolded }) {
    this.#wholeHeight = Math.max(height, Number(this.height.min));
    // Students find the folds closed, so their frame needs no room for them.
    if (!unfolded) this.height.placeholder = String(this.#wholeHeight);
  }

  #followAddress() {
    /** @type {HTMLInputElement[]} */
    const choices = all(this.root, "[name=figure]");
    const choice = choices.find(({ value }) => value === this.#address.get("figure")) ?? choices[0];
    if (choice.value === this.#figure) return;
    choice.checked = true;
    this.#figure = choice.value;
    showOnly("data-for-figure", this.#figure);
    this.#preview();
    this.#write();
  }

  get #typedHeight() {
    return (this.height.validity.valid && this.height.valueAsNumber) || 0;
  }

  /** @param {string} base the site's address */
  #link(base) {
    const entries = new Map(this.#state.entries);
    const words = this.#own?.link;
    if (entries.get(WORDS) !== words) {
      for (const name of [WORDS, ...(this.#entry.ofWords ?? [])]) entries.delete(name);
      if (words) entries.set(WORDS, words);
    }
    /** @type {HTMLInputElement[]} */
    const boxes = all(this.root, `[data-for-figure="${this.#figure}"] [name=controls]`);
    const shown = boxes.filter((box) => box.checked).map((box) => box.value);
    entries.delete("controls");
    entries.delete("theme");
    if (shown.length < boxes.length) entries.set("controls", shown.join(","));
    if (this.#chosen("theme")) entries.set("theme", this.#chosen("theme"));
    if (this.#typedHeight) entries.set("resize", "off");
    return linkTo(`embed/${this.#figure}.html`, base, entries);
  }

  #preview() {
    this.#previewed = this.#own?.link;
    // The site's words are never shown in place of the teacher's.
    this.frame.hidden = this.#previewed === "";
    find(this.root, ".no-preview").hidden = !this.frame.hidden;
    if (this.frame.hidden) return;
    const { href, hash } = this.#link(document.baseURI);
    // With a # the page is not loaded again; replacing it leaves the Back button alone.
    // A bare # would scroll this page to the frame.
    this.frame.contentWindow?.location.replace(hash ? href : `${href}#resize=on`);
  }

  #write() {
    const { root, height, site } = this;
    if (this.#own?.link !== this.#previewed) this.#preview();
    const typed = this.#typedHeight;
    const pixels = typed || Number(height.placeholder);
    this.frame.height = String(typed || this.#wholeHeight || pixels);
    const pages = all(document, "nav a").map((a) => a.getAttribute("href")?.slice(0, -5) ?? "");
    const base = siteAddress(site.value, pages, [...this.#entries.keys()]);
    const url = this.#link(base ?? document.baseURI);
    const host = this.#chosen("host");
    showOnly("data-for-host", host);
    for (const part of all(root, ".of-script")) part.hidden = typed > 0;
    const ready = this.#tellWhatItHolds();
    const snippet = fill(this.#entry.snippets[host], url, pixels);
    offer(find(root, ".link"), ready ? url.href : "");
    offer(find(root, ".frame"), ready ? snippet : "");
    const problem = [
      height.validity.valid ? "" : `The height must be a whole number from ${height.min} up.`,
      base ? "" : "The site’s address must start with https:// or http://; this page’s is used.",
      warning(new URL(url.pathname, url), this.#state.partial),
    ];
    write(find(root, ".warning"), problem.join(" ").trim());
  }

  /** @returns {boolean} whether the link may be made */
  #tellWhatItHolds() {
    const own = this.#own;
    const made = Boolean(own?.link && own.current);
    const ready = !own || (made && this.#agreed === own.source);
    const box = find(this.root, ".holds");
    const { plain = "", pending = "", none = "" } = box.dataset;
    write(find(box, "p"), !own ? plain : made ? own.holds : own.current ? none : pending);
    find(box, "button").hidden = !made || ready;
    for (const button of all(this.root, ".copy button")) button.toggleAttribute("disabled", !ready);
    return ready;
  }
}

/**
 * @param {string} attribute marks the parts to choose among
 * @param {string} value
 */
function showOnly(attribute, value) {
  for (const part of all(document, `[${attribute}]`)) {
    part.hidden = part.getAttribute(attribute) !== value;
  }
}
