// A second picture of the same dots. It has a camera of its own, and shares the selection.

import { Cloud } from "../cloud/cloud.js";
import { Address } from "../state/address.js";
import { Settings } from "../state/settings.js";

export class Twin {
  /** @type {Cloud | undefined} */
  cloud;
  /** @type {Scene | undefined} */
  #shown;
  #figure;

  /** @param {import("../figure/figure.js").Figure} figure */
  constructor(figure) {
    this.#figure = figure;
  }

  follow() {
    const { scene, dots } = this.#figure.picture.cloud ?? {};
    /** @type {HTMLElement | null} */
    const root = this.#figure.root.querySelector(".twin");
    if (this.cloud && this.cloud.root !== root) {
      this.cloud.close();
      this.cloud = this.#shown = undefined;
    }
    if (!root || !scene || !dots?.twin || scene === this.#shown) return;
    this.#shown = scene;
    this.cloud ??= new Cloud(root, this.#settings());
    // Dots outside the sample have no place here.
    const isDrawn = (/** @type {number | null} */ dot) => dot !== null && dot < dots.labels.length;
    this.cloud.show({
      ...scene,
      dots: { ...dots, positions: dots.twin.positions, axes: ["x", "y"], bare: true },
      selected: isDrawn(scene.selected) ? scene.selected : null,
      neighbors: scene.neighbors.filter(isDrawn),
      ...{ extras: [], torn: [], names: [] },
    });
  }

  #settings() {
    const figure = this.#figure;
    const settings = new Settings({ fields: figure.config.fields, main: false }, new Address());
    settings.onChange = (entry) => {
      if (!settings.onlyTurns(entry)) figure.set(entry.changes);
      this.cloud?.follow();
    };
    return settings;
  }
}
