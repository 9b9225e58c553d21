// Puts an answer on the page.

import morphdom from "morphdom";
import { Cloud } from "../cloud/cloud.js";
import { all, find, holdingFocus, save } from "../dom.js";
import { drawCharts } from "./charts.js";
import { isReaders } from "./controls.js";
import { listenToSketches, moveSketches, redrawSketch } from "./sketches.js";

/** The attributes that hold ids, or the names of groups of radio buttons. */
const NAMING = ["id", "for", "list", "name", "aria-describedby", "aria-labelledby", "data-send"];

/**
 * What belongs to the reader or to the page's own drawing outlives an answer.
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
function shouldUpdate(old, fresh) {
  if (old.matches(".sketch")) redrawSketch(old, fresh);
  if ("keep" in old.dataset || isReaders(old)) return false;
  if (old instanceof HTMLDetailsElement) fresh.toggleAttribute("open", old.open);
  // What was typed is not in the markup, so equal markup may still hide a box to put right.
  // Nor does it tell where a sketch's marks are going.
  if (old.matches(".stage, .panel, input") || old.querySelector("input")) return true;
  return !old.isEqualNode(fresh);
}

export class Picture {
  /** @type {Cloud | undefined} */
  cloud;
  #name;
  #site;

  /**
   * @param {HTMLElement} root
   * @param {FigureConfig} config
   * @param {import("../state/settings.js").Settings} settings
   * @param {Site} site
   */
  constructor(root, { name }, settings, site) {
    this.root = root;
    this.body = find(root, ".body");
    this.settings = settings;
    this.#name = name;
    this.#site = site;
    this.#rename(this.body);
    listenToSketches(this.body, settings);
  }

  /** Python starts each id with the figure's name, which a second of its kind cannot share. @param {HTMLElement} body */
  #rename(body) {
    if (this.root.id === this.#name) return;
    for (const attribute of NAMING) {
      for (const element of all(body, `[${attribute}^="${this.#name}-"]:not(output)`)) {
        const rest = element.getAttribute(attribute)?.slice(this.#name.length);
        element.setAttribute(attribute, this.root.id + rest);
      }
    }
    for (const list of all(body, "output[id]"))
      list.id = this.root.id + list.id.slice(this.#name.length);
  }

  /** @param {Scene | null} scene */
  showScene(scene) {
    if (this.cloud && !this.cloud.host.isConnected) {
      this.cloud.close();
      this.cloud = undefined;
    }
    this.root.classList.toggle("with-scene", Boolean(scene));
    if (!scene) return;
    this.cloud ??= new Cloud(this.root, this.settings);
    this.cloud.show(scene);
  }

  /**
   * Everything but the charts is drawn before this returns; they may have to wait for plotly.
   * @param {Answer} answer
   * @param {boolean} onlyTurned whether it differs from the last only in its camera
   */
  show(answer, onlyTurned) {
    const fresh = document.createElement("div");
    fresh.innerHTML = answer.html;
    this.#rename(fresh);
    if (onlyTurned) this.#carryMessages(fresh);
    holdingFocus(this.root, () => {
      morphdom(this.body, fresh, {
        childrenOnly: true,
        onBeforeElUpdated: shouldUpdate,
        onBeforeNodeDiscarded: (node) => !(node instanceof Element && node.matches(".problem")),
      });
      this.showScene(answer.scene);
    });
    listenToSketches(this.body, this.settings);
    const { download } = answer;
    if (download) save(download.name, new Blob([...(download.pieces ?? []), download.text]));
    return drawCharts(this.body, answer.charts, this.settings, this.#site);
  }

  /**
   * @param {string} dots the key of the cloud's, if they are what moves
   * @param {ArrayBuffer} positions
   */
  move(dots, positions) {
    if (dots) this.cloud?.move(dots, positions);
    else moveSketches(this.body, new Float32Array(positions));
  }

  /** Python says some things once, in answer to a change. Turning must not wipe them. @param {HTMLElement} fresh */
  #carryMessages(fresh) {
    const copies = (/** @type {string} */ parts) =>
      all(this.body, parts).map((part) => part.cloneNode(true));
    for (const picks of all(fresh, ".side > .picks")) picks.remove();
    find(fresh, ".side").append(...copies(".side > .picks"));
    find(fresh, ".notes").replaceChildren(...copies(".notes > *"));
  }
}
