// The student's record in a learning system: answers, score and status.

import { find } from "../dom.js";
import { Delivery } from "./delivery.js";
import { isMoodle } from "./moodle.js";
import { showMenu, Warning } from "./notices.js";
import { answersIn, readProgress, total, withResult } from "./progress.js";
import { openSystem } from "./system.js";

/** @typedef {import("./progress.js").Result} Result */
/** @typedef {import("./delivery.js").Value} Value */
/** @typedef {import("./system.js").System} System */
/** @typedef {import("../shelf.js").Shelf} Shelf */
/** @typedef {{item: string, items: [string, string][]}} Place this page, and all of its package */
/** @typedef {{id: string, type: string, student_response: string, result: string}} Interaction */
/**
 * @typedef {object} OpenRecord
 * @property {boolean} recording whether the system keeps new answers
 * @property {string} terms if it does not, why
 * @property {string} student
 * @property {import("./progress.js").Answers} answers as they were when the page was opened
 * @property {StudentRecord["save"]} save
 * @property {(saved: boolean) => void} [onNews] told how each attempt to save has ended
 */

const STATUS = "cmi.core.lesson_status";
const DECOYS = { id: "_", type: "likert", student_response: "0", result: "neutral" };
/** Below what a gradebook keeps. */
const HAIR = 1e-6;
/** The least that Moodle does not round to 0. */
const LEAST_SCORE = 0.01;
const NOT_RECORDED = {
  absent: "No learning system opened your record, so your answers are not recorded.",
  review:
    "This attempt is open for review, so new answers are not recorded. Your course may let you start a new one.",
  browse: "This is a preview, so your answers are not recorded.",
};

/**
 * @param {string[]} keys of the page's questions
 * @param {Shelf} shelf
 * @returns {Promise<OpenRecord | undefined>} undefined if the page is not in a package
 */
export async function openRecord(keys, shelf) {
  if (!document.body.dataset.scorm) return undefined;
  /** @type {Place} */
  const place = JSON.parse(document.body.dataset.scorm);
  const system = await openSystem();
  const closed = { recording: false, student: "", answers: {}, save() {} };
  if (!system) return { ...closed, terms: NOT_RECORDED.absent };
  const mode = system.get("cmi.core.lesson_mode");
  const readOnly = mode === "review" || mode === "browse";
  const record = readOnly ? undefined : new StudentRecord(system, place, keys, shelf);
  addEventListener("pagehide", ({ persisted }) => {
    record?.leave(!persisted);
    if (!persisted) system.finish();
  });
  if (record) return record;
  // Left unset, Moodle would count even a preview as completed, and allow only reviews after it.
  if (system.get(STATUS) === "not attempted") system.set(STATUS, "browsed");
  return {
    ...closed,
    terms: NOT_RECORDED[/** @type {"review" | "browse"} */ (mode)],
    student: system.get("cmi.core.student_id"),
    answers: answersIn(readProgress(system.get("cmi.suspend_data"), true), place.item, keys),
  };
}

class StudentRecord {
  recording = true;
  terms = "";
  /** @type {OpenRecord["onNews"]} */
  onNews;
  #system;
  #place;
  #shelf;
  #status;
  #progress;
  /** The items that this record is for. */
  #sharing;
  #delivery;
  #warning = new Warning(() => this.#delivery.send());
  /** Where to warn, once there is an answer to lose. @type {Element | undefined} */
  #near;
  /** How many of the page's answers the system is known to hold. */
  #held;
  /** The values of the interactions that are not known to have arrived. @type {Value[]} */
  #logged = [];

  /**
   * @param {System} system
   * @param {Place} place
   * @param {string[]} keys
   * @param {Shelf} shelf
   */
  constructor(system, place, keys, shelf) {
    this.#system = system;
    this.#place = place;
    this.#shelf = shelf;
    this.student = system.get("cmi.core.student_id");
    this.#status = system.get(STATUS);
    this.#progress = readProgress(system.get("cmi.suspend_data"), Boolean(this.#status));
    this.#progress.completed ||= ["completed", "passed", "failed"].includes(this.#status);
    // Open edX shows itself by giving no status, which SCORM does not allow.
    const shared = !this.#status || Object.keys(this.#progress.items).some((n) => n !== place.item);
    this.#sharing = shared ? place.items.map(([name]) => name) : [place.item];
    this.#delivery = new Delivery(system, (arrived) => this.#hear(arrived));

    this.#held = Object.keys(answersIn(this.#progress, place.item, keys)).length;
    const unsent = shelf.get("unsent");
    // With fewer answers than it had, the record is a new attempt's; with more, a later one.
    const most = Object.keys(unsent?.result.answers ?? {}).length;
    if (unsent?.student === this.student && unsent.held <= this.#held && this.#held <= most) {
      this.#progress = withResult(this.#progress, place.item, unsent.result);
      this.#logged = unsent.logged;
      this.#delivery.inDoubt = true;
      this.#near = find(document, "main h1");
    }
    this.answers = answersIn(this.#progress, place.item, keys);
    this.#send([{ name: "cmi.core.exit", text: "suspend", decoy: "" }, ...this.#logged]);
  }

  /**
   * @param {Result} result with all of the page's answers
   * @param {Element} [near] what a warning would follow, if the student has just done something
   * @param {Interaction} [interaction] for the teacher's report, where the system has one
   */
  save(result, near, interaction) {
    const { item } = this.#place;
    if (JSON.stringify(result) === JSON.stringify(this.#progress.items[item])) return;
    this.#near = near ?? this.#near;
    this.#progress = withResult(this.#progress, item, structuredClone(result));
    const count = this.#system.get("cmi.interactions._count");
    const values = Object.entries(count && interaction ? interaction : {}).map(([field, text]) => ({
      name: `cmi.interactions.${count}.${field}`,
      text,
      decoy: DECOYS[/** @type {keyof Interaction} */ (field)],
    }));
    this.#logged.push(...values);
    this.#send(values);
  }

  /** @param {boolean} forGood */
  leave(forGood) {
    this.#delivery.close(forGood);
  }

  /**
   * The whole record each time, so that any commit makes up for all that were lost.
   * @param {Value[]} more
   */
  #send(more) {
    const progress = this.#progress;
    const { item, items } = this.#place;
    const { score: earned, finished } = total(progress, this.#sharing);
    // Moodle leaves a 0 out of its average of the items, so that it would earn more than a 25.
    const mustCount = finished && items.length > 1 && isMoodle(this.#system.holder);
    const score = earned || (mustCount ? LEAST_SCORE : 0);
    progress.completed ||= finished;
    /** @type {Value[]} */
    const values = [];
    if (Object.keys(progress.items).length) {
      const text = JSON.stringify(progress);
      values.push({ name: "cmi.suspend_data", text, decoy: `${text} `, vital: true });
      // After new questions are uploaded, an earlier result stands until they are all answered.
      if (finished || !progress.completed) {
        const decoy = (score < 100 ? score + HAIR : score - HAIR).toFixed(6);
        values.push(
          { name: "cmi.core.score.min", text: "0" },
          { name: "cmi.core.score.max", text: "100" },
          { name: "cmi.core.score.raw", text: String(score), decoy, vital: true },
        );
      }
    }
    // Left unset, the system would count the lesson as completed on leaving.
    if (this.#status !== "passed" && this.#status !== "failed") {
      const text = progress.completed ? "completed" : "incomplete";
      values.push({ name: STATUS, text, decoy: "incomplete", vital: true });
    }
    this.#delivery.send([...values, ...more]);
    if (this.#sharing.length > 1) showMenu(item, items, (name) => progress.items[name]?.finished);
  }

  /** @param {boolean} arrived */
  #hear(arrived) {
    const result = this.#progress.items[this.#place.item];
    if (arrived) {
      this.#held = Object.keys(result?.answers ?? {}).length;
      this.#logged = [];
      this.#shelf.set("unsent", undefined);
      this.#warning.lift();
    } else if (this.#near) {
      // The tab keeps it through a reload, or a new sign-in.
      this.#shelf.set("unsent", {
        student: this.student,
        held: this.#held,
        result,
        logged: this.#logged,
      });
      this.#warning.show(this.#near);
    }
    this.onNews?.(arrived);
  }
}
