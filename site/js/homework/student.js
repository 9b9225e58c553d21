// The student's side: one exercise at a time, and then the summary.

import { all, find, on, save } from "../dom.js";
import { offer } from "../embedding/snippet.js";
import { Shelf } from "../shelf.js";
import { Desk, orReason } from "./desk.js";
import { Stand } from "./stand.js";

/**
 * What is kept for one seed. Python reads and writes `record`; the rest is where the student was.
 * @typedef {object} Work
 * @property {object} record
 * @property {string} step
 * @property {string} name
 * @property {Record<string, Texts>} settings by exercise
 * @property {Texts} typed by exercise
 */

/** In a learning system's record, beside the exercises. */
export const FINISHED = "finished";

const NOT_KEPT = "This browser keeps nothing for this page, so a reload loses your work.";
const NO_FIGURE = "The figure could not be loaded. Check the connection, and open this step again.";

export class Student {
  #wanted = "";
  #seed = "";
  /** @type {Work} */
  #work = { record: {}, step: "", name: "", settings: {}, typed: {} };
  /** Python's last reply. @type {any} */
  #reply;
  /** One request at a time, for each starts from the record that the last has left. */
  #queue = Promise.resolve();
  #config;
  #course;
  #shelf;
  #desk;
  #stand;

  /**
   * @param {HTMLElement} root
   * @param {import("../features/homework.js").Config} config
   * @param {Page} page
   * @param {import("../scorm/record.js").OpenRecord} [course] the learning system's record
   */
  constructor(root, config, page, course) {
    this.root = root;
    this.#config = config;
    this.#course = course;
    // A phone closes tabs by itself, so the work outlasts them. A learning system has its own.
    this.#shelf = new Shelf(`${location.pathname} ${config.words}`, !course);
    this.#desk = new Desk(page.engine, root);
    this.#stand = new Stand(this.#part(".holder"), page);
    this.#shelf.set("works", true);
    this.#part(".terms").textContent = course?.terms ?? (this.#shelf.get("works") ? "" : NOT_KEPT);

    on(root, "click", "[data-do]", (/** @type {HTMLButtonElement} */ { dataset, value }) =>
      this.#act(dataset.do ?? "", value),
    );
    on(root, "keydown", "#seed, #typed", ({ id }, event) => {
      const { key, isComposing } = /** @type {KeyboardEvent} */ (event);
      if (key === "Enter" && !isComposing) this.#act(id === "seed" ? "start" : "check", "");
    });
    on(root, "input", "#typed", (/** @type {HTMLInputElement} */ { value }) => {
      this.#keep({ typed: { ...this.#work.typed, [this.#reply.step]: value } });
    });
    on(root, "input", "#name", (/** @type {HTMLInputElement} */ { value }) => {
      this.#keep({ name: value });
      this.#ask("open", this.#reply.step, false);
    });
  }

  /** @param {string} selector @returns {HTMLInputElement} */
  #part(selector) {
    return find(this.root, selector);
  }

  /**
   * @param {string} wanted exercises and lessons, with commas; none to put everything away
   * @param {string} given a seed that the student cannot change
   */
  open(wanted, given) {
    this.#wanted = wanted;
    this.#part(".whose button").hidden = Boolean(given);
    this.#part(".signed").hidden = !given || Boolean(this.#course);
    this.#begin(wanted && (given || this.#shelf.get("seed") || ""));
  }

  /** @param {string} seed none to ask for one */
  #begin(seed) {
    this.#desk.cancel();
    this.#stand.clear();
    this.#seed = seed;
    this.#reply = undefined;
    this.#work = { record: {}, step: "", name: "", settings: {}, typed: {}, ...this.#kept };
    const course = this.#course;
    // Where a learning system keeps the answers, it alone says which attempt this is.
    if (course?.recording) this.#work.record = {};
    this.#work.record = { ...this.#work.record, ...course?.answers };
    for (const part of all(this.root, ".exercise, .summary")) part.hidden = true;
    for (const part of all(this.root, ".steps, .note, .refusal")) part.replaceChildren();
    this.#part(".who").hidden = Boolean(seed);
    this.#part(".whose").hidden = !seed;
    this.#part(".whose b").textContent = seed;
    if (this.#wanted) this.#desk.warm();
    if (seed) this.#ask("open", this.#work.step, false);
  }

  /** As `plain_seed` in Python, so that a name typed with other capitals finds its work. */
  get #key() {
    const letters = this.#seed
      .normalize("NFKD")
      .toLowerCase()
      .match(/[\p{L}\p{N}]/gu);
    return `work ${letters?.join("") ?? this.#seed}`;
  }

  /** @returns {Partial<Work>} */
  get #kept() {
    return this.#shelf.get(this.#key) ?? {};
  }

  /** @param {Partial<Work>} changes */
  #keep(changes) {
    // Another tab may have solved something since.
    this.#work = { ...this.#work, ...(this.#course ? {} : this.#kept), ...changes };
    this.#shelf.set(this.#key, this.#work);
  }

  /**
   * @param {string} action
   * @param {string} step to open
   */
  #act(action, step) {
    const box = this.#part("#seed");
    switch (action) {
      case "start":
        if (!box.value.trim()) return box.focus();
        this.#shelf.set("seed", box.value.trim());
        return this.#begin(box.value.trim());
      case "forget":
        if (!confirm("Erase your name and your answers from this device?")) return;
        this.#shelf.set(this.#key, undefined);
        this.#shelf.set("seed", undefined);
        box.value = "";
        return this.#begin(this.#part(".whose button").hidden ? this.#seed : "");
      case "change":
        box.value = this.#seed;
        this.#begin("");
        return box.focus();
      case "restart":
        this.#keep({ settings: { ...this.#work.settings, [this.#reply.step]: {} } });
        this.#part(".verdict").replaceChildren();
        return this.#showFigure();
      case "save":
        return save("homework.txt", new Blob([this.#reply.summary], { type: "text/plain" }));
      case "print":
        return print();
      case "retry":
        return this.#desk.retry();
      case "finish":
        this.#report(this.#part(".finished"), true);
        return this.#showFinish();
      default:
        return this.#ask(action, step || this.#reply.step, true);
    }
  }

  /**
   * @param {string} action
   * @param {string} step
   * @param {boolean} pressed whether the student asked for it, so that the focus should follow
   */
  #ask(action, step, pressed) {
    const [seed, wanted] = [this.#seed, this.#wanted];
    const isStale = () => seed !== this.#seed || wanted !== this.#wanted;
    const run = async () => {
      if (isStale()) return;
      const line = this.#part(action === "check" ? ".verdict" : ".refusal");
      line.replaceChildren();
      const box = this.root.querySelector("#typed");
      const settings = action === "check" && !box ? await this.#stand.settled() : {};
      if (!settings) return line.append("The figure is not ready to be checked: see above.");
      const { offered, title } = this.#config;
      this.#keep({});
      const { record, name, typed } = this.#work;
      const date = new Date().toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
      const about = { do: action, wanted, offered, title, seed, record, name, date };
      const request = { ...about, step, settings, typed: typed[step] ?? "" };
      const reply = await orReason(this.#desk.ask(request), line);
      if (reply && !isStale()) this.#show(reply, action, pressed);
    };
    this.#queue = this.#queue.then(run).catch(reportError);
  }

  /**
   * @param {any} reply
   * @param {string} action
   * @param {boolean} pressed
   */
  #show(reply, action, pressed) {
    const { step, figure } = reply;
    const moved = step !== this.#reply?.step || !this.#part(".holder").querySelector("figure");
    this.#reply = reply;
    this.#keep({ record: reply.record, step });
    this.#part(".note").textContent = reply.note;
    this.#part(".steps").innerHTML = reply.steps;
    this.#part(".exercise").hidden = !figure;
    this.#part(".summary").hidden = Boolean(figure);
    this.#report(action === "open" ? undefined : this.#part(".answering"));
    if (!figure) this.#showSummary();
    else {
      if (moved) this.#showQuestion();
      if (action !== "hint") this.#part(".verdict").innerHTML = reply.verdict;
      this.#part(".guidance").innerHTML = reply.guidance;
    }
    if (!pressed) return;
    if (action === "hint") all(this.root, ".hint").at(-1)?.focus();
    if (action === "check") this.#part(".verdict").scrollIntoView({ block: "nearest" });
    if (action !== "open") return;
    this.#part(figure ? ".asking h2" : ".summary h2").focus({ preventScroll: true });
    this.#part(".steps").scrollIntoView();
  }

  #showQuestion() {
    const { step, question, answer } = this.#reply;
    this.#part(".asking").innerHTML = question;
    this.#part(".answer").innerHTML = answer;
    this.root.querySelector("#typed")?.setAttribute("value", this.#work.typed[step] ?? "");
    this.#showFigure();
  }

  #showFigure() {
    const { step, figure } = this.#reply;
    const keep = (/** @type {Texts} */ own) =>
      this.#keep({ settings: { ...this.#work.settings, [step]: own } });
    this.#stand.show(figure, this.#work.settings[step] ?? {}, keep).catch(() => {
      this.#part(".holder").textContent = NO_FIGURE;
    });
  }

  #showSummary() {
    this.#stand.clear();
    offer(this.#part(".summary .copy"), this.#reply.summary);
    this.#part(".summary pre").textContent = this.#reply.summary;
    this.#part("#name").value = this.#work.name;
    this.#part("[data-do=forget]").hidden = Boolean(this.#course);
    this.#showFinish();
  }

  /** Whether the learning system has been told that the student is done. */
  #finished = false;

  #showFinish() {
    if (!this.#course?.recording) return;
    this.#part(".finishing").hidden = this.#finished;
    const said = this.#finished ? `Finished, with a score of ${this.#reply.score}%.` : "";
    this.#part(".finished").textContent = said;
  }

  /**
   * @param {Element | undefined} near where to warn if the learning system does not take it
   * @param {boolean} [finishing]
   */
  #report(near, finishing = false) {
    const course = this.#course;
    const { brief, score, complete } = this.#reply;
    this.#finished ||= finishing || Boolean(course?.answers[FINISHED]);
    const answers = this.#finished ? { ...brief, [FINISHED]: 1 } : brief;
    this.#finished ||= complete;
    if (Object.keys(answers).length)
      course?.save({ answers, score, finished: this.#finished }, near);
  }
}
