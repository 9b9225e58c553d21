// What a page in a package shows of its record.

import { find } from "../dom.js";

/** @param {string} selector */
function copyOf(selector) {
  /** @type {HTMLTemplateElement} */
  const template = find(document, "template.record");
  return document.importNode(find(template.content, selector), true);
}

/** Says beside the latest answer that it is not saved, until it is. */
export class Warning {
  #root = copyOf(".unsaved");
  #text = find(this.#root, "span");
  #button = find(this.#root, "button");

  /** @param {() => void} retry */
  constructor(retry) {
    this.#button.addEventListener("click", () => {
      this.#say("trying");
      retry();
    });
  }

  /** @param {"failed" | "trying" | "saved"} news */
  #say(news) {
    this.#text.textContent = this.#root.dataset[news] ?? "";
    this.#root.dataset.news = news;
  }

  /** @param {Element} near */
  show(near) {
    this.#say("failed");
    this.#button.hidden = false;
    if (near.nextElementSibling === this.#root) return;
    near.after(this.#root);
    this.#root.scrollIntoView({ block: "nearest" });
  }

  lift() {
    if (document.activeElement === this.#button) this.#root.focus({ preventScroll: true });
    this.#say("saved");
    this.#button.hidden = true;
  }
}

/**
 * Where items share a record, links between them are safe. Open edX has no menu unless asked.
 * @param {string} current
 * @param {[string, string][]} items the name and title of each
 * @param {(item: string) => boolean} isFinished
 */
export function showMenu(current, items, isFinished) {
  const menu = copyOf(".package");
  const links = items.map(([name, title]) => {
    const text = title + (isFinished(name) ? " ✓" : "");
    const link = Object.assign(document.createElement("a"), { href: `${name}.html`, text });
    if (name === current) link.setAttribute("aria-current", "page");
    return link;
  });
  find(menu, "p:last-child").append(...links);
  for (const old of document.querySelectorAll(".package")) old.remove();
  const last = /** @type {HTMLElement} */ (menu.cloneNode(true));
  last.setAttribute("aria-label", "Where to go on");
  find(document, "main").prepend(menu);
  find(document, "main").append(last);
}
