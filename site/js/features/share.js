// "Share" gives a link, a frame and a file for exactly what a figure shows.

import { find, on } from "../dom.js";
import { fill, linkTo, listenForCopies, offer, stateOf, warning } from "../embedding/snippet.js";
import { offerOneFile } from "../one-file/offer.js";

/** @typedef {import("../figure/figure.js").Figure} Figure */

/** A frame should fit a laptop's window, and a figure fits any frame from the least height up. */
const [LEAST_HEIGHT, MOST_HEIGHT] = [400, 680];

/** @param {Figure[]} figures */
export function share(figures) {
  for (const figure of figures) on(figure.root, "click", ".tools .share", () => open(figure));
}

/** @param {Figure} figure */
function open(figure) {
  const { root, config } = figure;
  /** @type {HTMLTemplateElement} */
  const template = find(root, "template.sharing");
  /** @type {HTMLDialogElement} */
  const dialog = find(document.importNode(template.content, true), "dialog");
  const height = Math.max(LEAST_HEIGHT, Math.min(MOST_HEIGHT, root.offsetHeight));

  function show() {
    const { entries, partial } = stateOf(figure);
    const url = linkTo(config.embed, document.baseURI, entries);
    offer(find(dialog, ".link"), url.href);
    offer(find(dialog, ".frame"), fill(template.dataset.snippet ?? "", url, height));
    find(dialog, ".warning").textContent = warning(url, partial);
  }

  figure.holdStill();
  show();
  const stopWatching = figure.watch(show);
  listenForCopies(dialog);
  offerOneFile(figure, dialog);
  on(dialog, "click", ".close", () => dialog.close());
  dialog.addEventListener("close", () => {
    stopWatching();
    dialog.remove();
  });
  root.append(dialog);
  dialog.showModal();
}
