// Joins the teaching page's box of words to the figure that makes a link of them (teaching/).

import { find, on } from "../dom.js";

/** Typing that has paused for this long is looked up. */
const PAUSE_MS = 500;
/** The settings that outlast a reload, besides what is typed. */
const KEPT = ["by_rows", "before", "source", "reading", "kept", "course"];

export class TypedWords {
  /** Called whenever `state` may have changed. */
  onChange = () => {};
  #pause = 0;
  /** Whether the text has been sent a second time, after which it is not Python's to take. */
  #repeated = false;
  #edition = "";
  #figure;
  #shelf;
  #figures;

  /**
   * @param {HTMLElement} root
   * @param {import("../figure/figure.js").Figure} figure
   * @param {import("../shelf.js").Shelf} shelf
   * @param {string[]} figures the names of those that show words
   */
  constructor(root, figure, shelf, figures) {
    this.#figure = figure;
    this.#shelf = shelf;
    this.#figures = figures.join(",");
    /** @type {HTMLTextAreaElement} */
    this.box = find(root, "textarea");
    this.box.value = shelf.get("typed") ?? "";
    this.#keepTyped();
    const kept = { ...shelf.get("vectors"), ...shelf.get("words") };
    if (this.box.value || Object.values(kept).some(Boolean)) this.#send(kept);

    this.box.addEventListener("input", () => {
      this.#keepTyped();
      clearTimeout(this.#pause);
      this.#pause = window.setTimeout(() => this.#send(), PAUSE_MS);
    });
    // What is pressed or opened next is meant for all that has been typed.
    this.box.addEventListener("blur", () => this.#pause && this.#send());
    on(root, "click", "[data-choose]", ({ dataset }) =>
      find(document, `[name=figure][value="${dataset.choose}"]`).click(),
    );
    // A file that is dropped beside the mark must not take the place of the page.
    for (const type of /** @type {const} */ (["dragover", "drop"])) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        if (type !== "drop") return;
        figure.choose("file", event.dataTransfer.files);
        root.scrollIntoView();
      });
    }
    figure.watch(() => this.#follow());
  }

  /** `link` is the last that Python made: "" if it could make none, undefined if none is wanted. */
  get state() {
    const figure = this.#figure;
    const typed = this.box.value;
    return {
      link: typed.trim() ? figure.get("link") : undefined,
      current: figure.get("typed") === typed && !figure.schedule.status.outdated,
      holds: figure.get("holds"),
      source: figure.get("source"),
    };
  }

  #keepTyped() {
    const { box } = this;
    // Apart from the rest, which may be too large to keep.
    this.#shelf.set("typed", box.value);
    if (box.scrollHeight > box.clientHeight) box.style.height = `${box.scrollHeight + 24}px`;
  }

  /** @param {Texts} [more] */
  #send(more = {}) {
    clearTimeout(this.#pause);
    this.#pause = 0;
    this.#figure.set({ ...more, typed: this.box.value, figures: this.#figures });
  }

  #follow() {
    const figure = this.#figure;
    if (figure.get("edition") !== this.#edition && !this.#pause) {
      this.box.value = figure.get("typed");
      this.#keepTyped();
    }
    this.#edition = figure.get("edition");
    const { kept, ...rest } = Object.fromEntries(KEPT.map((name) => [name, figure.get(name)]));
    this.#shelf.set("words", rest);
    this.#shelf.set("vectors", { kept });
    // Cancel, or a file that is refused, also takes back what was typed meanwhile.
    const behind = figure.get("typed") !== this.box.value || !figure.get("figures");
    if (behind && this.box.value && !this.#pause && !this.#repeated) {
      this.#repeated = true;
      this.#pause = window.setTimeout(() => this.#send());
    } else if (!behind && !figure.schedule.status.outdated) this.#repeated = false;
    this.onChange();
  }
}
