// A link may hold a teacher's words. All that was prepared with the site shows other ones.

import { find } from "../dom.js";
import { WORDS } from "../state/address.js";

/**
 * Before its figure is made, take from an embed what its link's words make untrue.
 * @param {import("../state/address.js").Address} address
 */
export function makeWayForOwnWords(address) {
  const root = document.querySelector(".embed [data-figure]");
  if (!root) return;
  const script = find(root, "script");
  /** @type {FigureConfig} */
  const config = JSON.parse(script.textContent);
  const { ofWords } = config;
  const hasWords = () => ofWords && address.entries.has(WORDS);
  if (!ofWords || !hasWords()) {
    address.watchers.add(() => {
      if (!hasWords()) return;
      // Nothing may answer the new address, and write that into it, on the way out.
      address.watchers.clear();
      blank(root);
      location.reload();
    });
    return;
  }
  // A setting with no default is not sent until it is set, and Python gives it the words' own.
  /** @type {Record<string, Partial<Field>>} */
  const fields = { ...config.fields, [WORDS]: { key: WORDS } };
  for (const name of ofWords) delete fields[name].default;
  script.textContent = JSON.stringify({ ...config, fields, scene: null, states: "" });
  blank(root);
}

/** @param {Element} root */
function blank(root) {
  const body = find(root, ".body");
  const height = `height: ${body.offsetHeight}px`;
  body.innerHTML = `<div class="stage awaited"><p class="chart" style="${height}"></p></div>`;
}
