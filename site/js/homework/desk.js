// Puts requests to Python's homework desk (homework/desk.py), and shows how they are getting on.

import { find } from "../dom.js";

/** Every figure's module may be needed, so the second layer comes while Python starts. */
const NEEDS = ["runtime/more"];

export class Desk {
  #engine;
  #seat;
  #ticket = 0;
  /** @type {{request: object, sent: boolean, end: (reply: any, reason?: string) => void} | undefined} */
  #job;
  #waiting;
  #trouble;

  /**
   * @param {import("../state/engine.js").Engine} engine
   * @param {HTMLElement} root holds the lines for progress and trouble
   */
  constructor(engine, root) {
    this.#engine = engine;
    this.#seat = engine.join((report) => this.#hear(report));
    this.#waiting = find(root, ".waiting");
    this.#trouble = find(root, ".trouble");
  }

  warm() {
    this.#engine.start(NEEDS);
  }

  /**
   * A new request ends the one before. Rejects with a `Refusal` if Python does not take it.
   * @param {object} request
   * @returns {Promise<any>} undefined if it was ended
   */
  ask(request) {
    this.cancel();
    return new Promise((resolve, reject) => {
      const end = (/** @type {any} */ reply, reason = "") => {
        this.#job = undefined;
        this.#waiting.hidden = this.#trouble.hidden = true;
        if (reason) reject(new Refusal(reason));
        else resolve(reply);
      };
      this.#job = { request, sent: false, end };
      this.retry();
    });
  }

  cancel() {
    if (this.#job?.sent) this.#seat.drop();
    this.#job?.end(undefined);
  }

  retry() {
    this.#trouble.hidden = true;
    if (this.#job) this.#job.sent = false;
    this.#engine.retry();
    this.#send();
  }

  #send() {
    const [engine, job] = [this.#engine, this.#job];
    if (!job || job.sent) return;
    this.warm();
    if (engine.state === "failed") return this.#fail(engine.failure);
    if (engine.state !== "ready") return this.#wait("Starting Python", engine.loaded);
    job.sent = true;
    this.#wait("Working");
    const texts = { request: JSON.stringify(job.request) };
    const question = { figure: "homework", texts, changed: [], dots: "", still: true };
    this.#seat.ask({ ...question, ticket: ++this.#ticket }, new Map());
  }

  /** @param {EngineReport} report */
  #hear(report) {
    const job = this.#job;
    if (!job || ("ticket" in report && report.ticket !== this.#ticket)) return;
    if (report.type === "view") job.end(JSON.parse(report.answer.download?.text ?? ""));
    else if (report.type === "refusal") job.end(undefined, report.reason);
    else if (report.type === "progress") this.#wait(report.task, report.fraction);
    else if (report.type === "fault") this.#fail(`Python stopped: ${report.reason}.`);
    else if (report.type === "failure") this.#fail(this.#engine.failure);
    else this.#send();
  }

  /**
   * @param {string} task
   * @param {number} [fraction]
   */
  #wait(task, fraction) {
    const bar = find(this.#waiting, "progress");
    if (fraction === undefined) bar.removeAttribute("value");
    else bar.setAttribute("value", String(fraction));
    find(this.#waiting, "span").textContent = `${task}…`;
    this.#waiting.hidden = false;
  }

  /** The request stands, for Retry. @param {string} reason */
  #fail(reason) {
    this.#waiting.hidden = true;
    this.#trouble.hidden = false;
    find(this.#trouble, "span").textContent = reason;
  }
}

export class Refusal extends Error {}

/**
 * What Python replies or, if it refuses, nothing but its reason in `line`.
 * @param {Promise<any>} reply
 * @param {Element} line
 */
export async function orReason(reply, line) {
  try {
    return await reply;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    line.textContent = error.message;
  }
}
