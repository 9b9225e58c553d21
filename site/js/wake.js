// What every page's script does: wakes the figures and the features around them.

import { all, find } from "./dom.js";
import { makeWayForOwnWords } from "./embedding/own-words.js";
import { inWorkers } from "./engine/launch.js";
import { cells } from "./features/cells.js";
import { embed } from "./features/embed.js";
import { fullScreen } from "./features/full-screen.js";
import { glossary } from "./features/glossary.js";
import { modelOffer } from "./features/model-offer.js";
import { prompts } from "./features/prompts.js";
import { questions } from "./features/questions.js";
import { saving } from "./features/save.js";
import { share } from "./features/share.js";
import { staging } from "./features/staging.js";
import { Figure } from "./figure/figure.js";
import { pageAddress } from "./location.js";
import { Shelf } from "./shelf.js";
import { Address } from "./state/address.js";
import { Engine } from "./state/engine.js";
import { followTheme } from "./theme.js";

/** @returns {Site} with whole addresses, as a worker needs them */
function readSite() {
  /** @type {Site} */
  const { worker, plotly, files } = JSON.parse(find(document, "#site").textContent);
  const whole = (/** @type {string} */ path) => new URL(path, document.baseURI).href;
  const listed = Object.entries(files).map(([name, [path, size]]) => [name, [whole(path), size]]);
  return { worker: whole(worker), plotly: whole(plotly), files: Object.fromEntries(listed) };
}

/**
 * @param {Feature[]} [more] features that only some pages have
 * @param {Page["openRecord"]} [openRecord]
 */
export function wake(more = [], openRecord = undefined) {
  const site = readSite();
  const shelf = new Shelf(location.pathname);
  const { address, opened } = pageAddress(shelf);
  followTheme(address);
  makeWayForOwnWords(address);

  const surroundings = {
    site,
    engine: new Engine(inWorkers(site)),
    // A course page may hold ten frames, so a framed figure starts Python only when it must.
    eager: window.parent === window || !document.body.classList.contains("embed"),
    // A table pasted into one link's figure must not turn up in another's.
    shelf: new Shelf(`${location.pathname}#${opened}`),
  };
  const figures = all(document, "[data-figure]").map((root, index) => {
    // The page's address has keys for only one figure of a name.
    const first = document.getElementById(root.id) === root;
    if (!first) root.id += index;
    return new Figure(root, { ...surroundings, address: first ? address : new Address() });
  });
  for (const figure of figures) figure.open();

  const first = [cells, fullScreen, embed, glossary, modelOffer];
  for (const feature of [...first, ...more, questions, saving, share, staging, prompts]) {
    feature(figures, { address, site, shelf, engine: surroundings.engine, openRecord });
  }
}
