// What is ticked and typed on a page, kept through a reload.

import { all, on } from "../dom.js";

/** @param {HTMLInputElement} input */
const isChip = ({ type }) => type === "radio" || type === "checkbox";

/** @param {HTMLInputElement} input */
function keyOf(input) {
  const group = input.closest("[role]")?.getAttribute("aria-labelledby");
  return isChip(input) ? `${group} ${input.value}` : input.name;
}

/**
 * @param {HTMLElement} root
 * @param {string} selector
 * @param {import("../shelf.js").Shelf} shelf
 */
export function keepChoices(root, selector, shelf) {
  /** @type {HTMLInputElement[]} */
  const inputs = all(root, selector);
  const propertyOf = (/** @type {HTMLInputElement} */ input) =>
    isChip(input) ? "checked" : "value";
  const kept = shelf.get("choices") ?? {};
  for (const input of inputs) {
    if (keyOf(input) in kept) Object.assign(input, { [propertyOf(input)]: kept[keyOf(input)] });
  }
  on(root, "input", selector, () => {
    const entries = inputs.map((input) => [keyOf(input), input[propertyOf(input)]]);
    shelf.set("choices", Object.fromEntries(entries));
  });
}
