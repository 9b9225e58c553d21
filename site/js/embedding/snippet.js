// From a figure's state to text that can be pasted. Python writes the snippets' templates.

import { find, on } from "../dom.js";
import { encode, WORDS } from "../state/address.js";

/** The name of the teaching page's frame, and the subject of the messages that it sends. */
export const PREVIEW = "highdims.preview";

/**
 * @typedef {object} State
 * @property {[string, string][]} entries as they stand in the address of the figure's own page
 * @property {boolean} partial whether the figure also shows what no address can carry
 */

/**
 * @param {import("../figure/figure.js").Figure} figure
 * @returns {State}
 */
export function stateOf({ settings, address }) {
  const known = Object.entries(settings.texts).filter(([name]) => settings.fields.has(name));
  const texts = Object.fromEntries(known);
  const ofPage = [...address.entries].filter(([key]) => key === "theme" || key === "controls");
  return {
    entries: [...settings.departures(texts, (field) => Boolean(field.key)), ...ofPage],
    partial: settings.departures(texts, (field) => !field.key && !field.once).length > 0,
  };
}

/**
 * @param {string} page
 * @param {string} base
 * @param {Iterable<[string, string]>} entries
 */
export function linkTo(page, base, entries) {
  const url = new URL(page, base);
  // The words go last, since only they can tell that a link has lost its end.
  url.hash = encode([...entries].sort(([a], [b]) => Number(a === WORDS) - Number(b === WORDS)));
  return url;
}

/**
 * What students would miss if they were given `url`.
 * @param {URL} url
 * @param {boolean} partial
 */
export function warning(url, partial) {
  const loopback = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1\]|(.+\.)?localhost)$/.test(url.hostname);
  return [
    new URLSearchParams(url.hash.slice(1)).has(WORDS) &&
      "Anyone who has this link can read the words in it, and their vectors.",
    partial &&
      "A link cannot carry your own file or table, or what you have tried so far: students start without them.",
    (loopback || url.protocol === "file:") &&
      "This address works only on this computer. Publish the site before you give it to students.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * A URL holds no space, double quote, angle bracket or backtick, so only HTML's & needs escaping.
 * @param {string} template
 * @param {URL} url
 * @param {number} height
 */
export function fill(template, url, height) {
  /** @param {URL} link */
  const escaped = (link) => link.href.replaceAll("&", "&amp;");
  /** @type {Texts} */
  const values = {
    url: url.href,
    src: escaped(url),
    script: escaped(new URL("../resize.js", url)),
    height: String(height),
  };
  // The script could do nothing for a frame that keeps its height.
  const fixed = new URLSearchParams(url.hash.slice(1)).get("resize") === "off";
  return (fixed ? template.replace(/\n<script.*<\/script>/, "") : template).replace(
    /\[(url|src|script|height)\]/g,
    (_, name) => values[name],
  );
}

/**
 * Make the copy buttons of copy.html within `root` work.
 * @param {HTMLElement} root
 */
export function listenForCopies(root) {
  on(root, "click", ".copy button", async (button) => {
    const row = /** @type {HTMLElement} */ (button.closest(".copy"));
    /** @type {HTMLTextAreaElement} */
    const box = find(row, "textarea");
    let copied = true;
    try {
      await navigator.clipboard.writeText(box.value);
    } catch {
      // Frames and plain HTTP are denied the clipboard, but may still copy a selection.
      box.focus();
      box.select();
      copied = document.execCommand("copy");
    }
    find(row, "[role=status]").textContent = copied ? "Copied." : "Selected: now copy it.";
  });
}

/**
 * @param {HTMLElement} row of copy.html
 * @param {string} text
 */
export function offer(row, text) {
  /** @type {HTMLTextAreaElement} */
  const box = find(row, "textarea");
  if (box.value === text) return;
  box.value = text;
  find(row, "[role=status]").textContent = "";
}
