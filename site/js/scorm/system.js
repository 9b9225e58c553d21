// A session with the SCORM 1.2 learning system around this page, or behind it.

import { awaitAnswers, initialize } from "./moodle.js";

/** @typedef {Record<string, (...texts: string[]) => unknown>} Api */
/** @typedef {typeof window & {API: Api}} Holder the window whose scripts make the API */

const [LOOK_MS, LOOKS_AFTER_LOAD] = [100, 10];

/**
 * A window and each one that frames it, nearest first.
 * @param {Window | null} start
 * @returns {Window[]}
 */
function upFrom(start) {
  if (!start) return [];
  return [start, ...upFrom(start.parent === start ? null : start.parent)];
}

/**
 * @param {any} other a window
 * @returns {other is Holder}
 */
function isOfOurOrigin(other) {
  try {
    return Boolean(other.document);
  } catch {
    return false;
  }
}

/** Open edX starts to load a lesson before its own scripts have made the API. */
async function findHolder() {
  const around = [...upFrom(window), ...upFrom(window.top?.opener)].filter(isOfOurOrigin);
  for (let looks = 0; ; ) {
    const api = around.find(({ API }) => API?.LMSInitialize)?.API;
    // A pop-up may hold a copy.
    if (api) return around.findLast(({ API }) => API === api);
    if (around.every(({ document }) => document.readyState === "complete")) looks++;
    if (around.length === 1 || looks > LOOKS_AFTER_LOAD) return undefined;
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
}

/** @returns {Promise<System | undefined>} undefined if there is none, or it opens no session */
export async function openSystem() {
  const holder = await findHolder();
  if (!holder) return undefined;
  try {
    // 101 is what a system says if the page was reloaded within a session.
    const open = initialize(holder) || String(holder.API.LMSGetLastError()) === "101";
    return open ? new System(holder) : undefined;
  } catch {
    return undefined;
  }
}

/** @param {number} ms */
function timespan(ms) {
  const seconds = Math.round(ms / 1000);
  const parts = [Math.min(seconds / 3600, 9999), (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

export class System {
  #api;

  /** @param {Holder} holder */
  constructor(holder) {
    this.holder = holder;
    this.#api = holder.API;
  }

  /** @param {string} name */
  get(name) {
    return String(this.#api.LMSGetValue(name) ?? "");
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    return String(this.#api.LMSSetValue(name, value)) === "true";
  }

  commit() {
    this.set("cmi.core.session_time", timespan(performance.now()));
    awaitAnswers(this.holder);
    return String(this.#api.LMSCommit("")) === "true";
  }

  finish() {
    this.#api.LMSFinish("");
  }
}
