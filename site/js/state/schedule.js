// When a figure asks Python, and what it makes of each report.
//
//   idle -> waiting -> asked -> working -> streaming <-> playing -> idle
//           (for an    (nothing (progress, (a view, and (between two
//           engine)    heard)   no view)   more to come) timed views)
//
// Any of these but "idle" can end in "faulted", which waits for Retry or a new change.

import { WORDS } from "./address.js";

/** @typedef {import("./settings.js").Settings} Settings */
/** @typedef {import("./engine.js").Seat} Seat */
/** @typedef {"idle" | "waiting" | "asked" | "working" | "streaming" | "playing" | "faulted"} Phase */
/**
 * @typedef {object} Screen
 * @property {(answer: Answer, onlyTurned: boolean) => void} show
 * @property {(dots: string, positions: ArrayBuffer) => void} move
 * @property {() => string} dots the key of those that it has
 * @property {() => boolean} calm whether the reader has asked for reduced motion
 * @property {() => void} refresh called last, whenever `status` or the settings may have changed
 * @property {(ms: number, run: () => void) => void} later
 */
/**
 * @typedef {object} Message why a change was not taken
 * @property {string} text
 * @property {boolean} [drawn] a view came with it
 * @property {string} [name] of the control
 * @property {string} [html]
 * @property {unknown} [source]
 */

/** While the camera moves, Python is asked no more often than this. */
const CAMERA_MS = 120;
/** A slider that has not moved for this long has come to rest. */
const SLIDE_MS = 200;
const AT_WORK = ["asked", "working", "streaming", "playing"];
const NO_PROGRESS = { task: "", fraction: 0 };
const DOWNLOADING = { task: "Downloading", fraction: 0 };
const everything = () => true;

export class Schedule {
  /** @type {Phase} */
  phase = "idle";
  /**
   * What is on the page. A "settled" picture is finished but for numbers that are still to come.
   * @type {"prepared" | "forming" | "settled" | "whole"}
   */
  picture = "prepared";
  /** @type {Message | undefined} */
  message;
  /** A figure costs nothing while it is "away". @type {"away" | "near"} */
  #sight = "away";
  /** Why Python may start: "always", for any change by the "reader", or if it "must". */
  #interest;
  /** The settings of the picture. @type {Texts} */
  #shown;
  /** The build's answers by identity, once they have loaded. @type {Map<string, Answer> | undefined} */
  #prepared;
  /** @type {Seat} */
  #seat;
  /** A fresh engine that is trying new files, until its first view. @type {{seat: Seat, texts: Texts} | undefined} */
  #trial;
  /** The last question. @type {{acts: boolean, onlyTurns: boolean, opens: boolean, source?: unknown}} */
  #job = { acts: false, onlyTurns: false, opens: false };
  #ticket = 0;
  /** Of the file that the question under way saves. @type {Blob[]} */
  #pieces = [];
  #progress = NO_PROGRESS;
  #fault = "";
  #cooling = false;
  /** The moves that a slider has made since it last rested, or the last two. @type {object[]} */
  #slides = [];
  #config;
  #settings;
  #screen;

  /**
   * @param {Pick<FigureConfig, "name" | "needs" | "stateful">} config
   * @param {Settings} settings
   * @param {import("./engine.js").Engine} engine
   * @param {Screen} screen
   * @param {boolean} eager whether to start Python before anything needs it
   */
  constructor(config, settings, engine, screen, eager) {
    this.#config = config;
    this.#settings = settings;
    this.#screen = screen;
    this.#shown = settings.defaults;
    this.#interest = eager ? "always" : "must";
    this.#seat = this.#join(engine);
    settings.onChange = (entry) => this.#changed(entry);
    if (eager) engine.start(config.needs);
  }

  /** @param {boolean} near whether it is on screen or about to be */
  see(near) {
    this.#sight = near ? "near" : "away";
    this.#update();
  }

  /** The reader is at the figure, so numbers that depend on its camera are worth starting Python. */
  attend() {
    if (this.#interest === "must") this.#interest = "reader";
    this.#update();
  }

  /** @param {Map<string, Answer>} answers */
  prepare(answers) {
    this.#prepared = answers;
    // Its charts are still pictures until it is drawn from an answer.
    const own = answers.get(this.#settings.identity(this.#shown));
    if (own && this.picture === "prepared") this.#screen.show(own, false);
    this.#update();
  }

  cancel() {
    if (!this.status.cancellable) return;
    // Python may have taken an action just too late to tell of it.
    if (this.#config.stateful && this.picture === "whole") this.picture = "settled";
    this.#stop("idle");
    this.#settings.abandon();
    this.#update();
  }

  retry() {
    if (this.phase === "faulted") this.phase = "idle";
    this.#seat.engine.retry();
    this.#update();
  }

  /**
   * Python could now draw more for the same settings.
   * @returns {boolean} false if this is not the time to ask, for a view is yet to come
   */
  again() {
    if (this.phase !== "idle" && this.phase !== "streaming") return false;
    this.#stop("idle");
    this.picture = "settled";
    this.#update();
    return true;
  }

  /** End a play of timed views, by asking for the one that it has reached. */
  pause() {
    if (this.phase !== "playing") return;
    this.#ask(this.#settings.take());
    this.#screen.refresh();
  }

  /** Give back Python's memory, if it has nothing to do or to remember. For a lone figure only. */
  rest() {
    const { engine } = this.#seat;
    if (this.phase === "idle" && engine.state !== "failed" && !this.#config.stateful) engine.stop();
  }

  /** @param {string} text a problem that the page met by itself */
  refuse(text) {
    this.message = { text };
    this.#screen.refresh();
  }

  /** @param {string} reason why the view could not be put on the page */
  undrawn(reason) {
    this.picture = "prepared";
    this.#fail(reason);
    this.#screen.refresh();
  }

  close() {
    this.#stop("idle");
    this.#seat.leave();
  }

  /** All that the page says around the picture. */
  get status() {
    const { engine } = this.#trial?.seat ?? this.#seat;
    const outdated = this.#outdated;
    const unavailable = this.phase === "waiting" && engine.state === "failed";
    const failure = unavailable ? engine.failure : this.phase === "faulted" ? this.#fault : "";
    const starting = this.phase === "waiting" && !failure;
    const computing = this.#computing;
    const refused = this.message && !this.message.drawn && !outdated;
    const calm = this.picture === "prepared" ? "prerendered" : "live";
    const { task, fraction } = starting
      ? { task: "Starting Python", fraction: engine.loaded }
      : this.#progress;
    return {
      state: failure || refused ? "error" : computing ? "computing" : calm,
      failure,
      task,
      fraction,
      cancellable: Boolean(task && computing && (!starting || this.#trial)),
      outdated,
      sliding: this.#sliding,
      turned: this.#turned,
      standIn: outdated && this.#settings.linked && this.picture === "prepared",
    };
  }

  get #computing() {
    if (this.phase === "idle" || this.phase === "faulted") return this.#wanted && this.#ready;
    if (this.#outdated) return true;
    if (this.picture === "prepared") return this.phase !== "waiting";
    return this.#turned || this.picture !== "settled";
  }

  /** Whether the picture is of other settings than the reader's, the camera apart. */
  get #outdated() {
    const settings = this.#settings;
    return settings.queued || settings.identity(settings.texts) !== settings.identity(this.#shown);
  }

  get #turned() {
    const [wanted, shown] = [this.#settings.texts, this.#shown];
    return (
      this.#settings.identity(wanted, everything) !== this.#settings.identity(shown, everything)
    );
  }

  /** Whether new data is being read, and has no view yet. */
  get #opening() {
    return Boolean(this.#trial) || (this.#job.opens && ["asked", "working"].includes(this.phase));
  }

  get #ready() {
    return this.#seat.engine.state === "ready";
  }

  /** Whether Python has anything to add. */
  get #wanted() {
    if (this.#outdated || this.picture === "settled") return true;
    if (this.#ready || this.#interest === "always")
      return this.#turned || this.picture === "prepared";
    return this.#turned && this.#interest === "reader";
  }

  /** @param {import("./settings.js").Entry} entry */
  #changed(entry) {
    if (entry.kind !== "linked") {
      // Whoever changes it is looking, whatever the page has measured.
      this.#sight = "near";
      if (this.#interest === "must") this.#interest = "reader";
    }
    if (!this.#settings.onlyTurns(entry)) {
      this.message = undefined;
      if (this.phase === "faulted") this.#moveOn();
    }
    if (entry.slid) this.#slid(entry);
    else this.#slides = [];
    if (this.#settings.opens(entry)) {
      if (this.#job.opens && this.#opening) this.#stop("idle");
      this.#settings.dropOlderFiles();
    }
    this.#update();
  }

  /** @param {object} move */
  #slid(move) {
    this.#slides = [...this.#slides.slice(-1), move];
    // A prepared stop need not wait for slow work on one that the slider has left.
    const ahead = this.phase === "working" && this.#ahead;
    if (ahead) {
      this.#stop("idle");
      this.#show(ahead, "prepared");
    }
    this.#screen.later(SLIDE_MS, () => {
      if (this.#slides.at(-1) !== move) return;
      this.#slides = [];
      this.#update();
    });
  }

  /** The build's answer for settings that have changed since Python was asked. */
  get #ahead() {
    const settings = this.#settings;
    const overtaken = !this.#job.acts && settings.news === "more" && !settings.queued;
    return overtaken && this.#prepared?.get(settings.identity(settings.texts));
  }

  get #sliding() {
    return this.#slides.length > 1;
  }

  /** An action that broke Python must not hold up all that follows it. */
  #moveOn() {
    this.phase = "idle";
    if (this.#job.acts && this.#settings.take().acts) this.#settings.refuse("", "keep");
    this.#settings.giveBack();
  }

  #update() {
    if (this.#superseded) this.#stop("idle");
    if (!AT_WORK.includes(this.phase) && !this.#trial && !this.#ready) this.#usePrepared();
    if (this.phase === "idle" || this.phase === "waiting") this.#begin();
    this.#screen.refresh();
  }

  /** Whether the work under way should give way to what has changed since. */
  get #superseded() {
    const { news } = this.#settings;
    // Under a slider that keeps moving, work that gave way each time would never show anything.
    if (this.phase === "working") return news === "more" && !this.#job.acts && !this.#sliding;
    if (this.phase !== "streaming" && this.phase !== "playing") return false;
    // A picture that is forming goes on while the reader turns it.
    return news === "more" || (news === "camera" && this.picture === "settled" && !this.#cooling);
  }

  #begin() {
    const settings = this.#settings;
    if (this.#trial) return this.#beginTrial(this.#trial);
    if (!this.#wanted) {
      this.phase = "idle";
      // The changes may have cancelled out.
      if (settings.news === "none" || this.#turned) return;
      return settings.accept(settings.take().texts);
    }
    const unseen = this.#sight === "away" && this.phase === "idle" && !settings.queued;
    if (unseen || (this.#interest !== "always" && !this.#prepared)) return;
    this.phase = "waiting";
    this.#seat.engine.start(this.#config.needs);
    if (!this.#ready) return;
    if (this.#cooling && this.#turned && !this.#outdated) this.phase = "idle";
    else this.#ask(settings.take());
  }

  /** @param {{seat: Seat, texts: Texts}} trial */
  #beginTrial({ seat, texts }) {
    seat.engine.start(this.#config.needs);
    if (seat.engine.state === "failed") {
      this.#refused({ reason: seat.engine.failure });
      this.#begin();
    } else if (seat.engine.state === "ready") {
      this.#send(seat, { texts, changed: [], dots: "", still: this.#screen.calm() });
    }
  }

  /** @param {ReturnType<Settings["take"]>} question */
  #ask({ texts, changed, acts, opens, source }) {
    const settings = this.#settings;
    const same = !acts && settings.identity(texts) === settings.identity(this.#shown);
    const onlyTurns = same && this.picture !== "prepared" && this.#turned;
    this.#job = { acts, onlyTurns, opens, source };
    if (onlyTurns && !this.#cooling) {
      this.#cooling = true;
      this.#screen.later(CAMERA_MS, () => {
        this.#cooling = false;
        this.#update();
      });
    }
    // A prepared picture must not fall apart and form again just because Python has come.
    const still = this.#screen.calm() || (same && this.picture === "prepared");
    this.#send(this.#seat, { texts, changed, dots: this.#screen.dots(), still });
  }

  /**
   * @param {Seat} seat
   * @param {Omit<Question, "figure" | "ticket">} question
   */
  #send(seat, question) {
    this.phase = "asked";
    this.#progress = NO_PROGRESS;
    this.#pieces = [];
    const ticket = ++this.#ticket;
    seat.ask({ ...question, figure: this.#config.name, ticket }, this.#settings.files);
  }

  /** Stop listening to the work under way, if any. @param {Phase} next */
  #stop(next) {
    if (AT_WORK.includes(this.phase)) this.#seat.drop();
    this.#trial?.seat.leave();
    this.#trial = undefined;
    this.#settings.giveBack();
    this.#end(next);
  }

  /** @param {Phase} next */
  #end(next) {
    this.phase = next;
    this.#progress = NO_PROGRESS;
  }

  /** Until Python is there, the build's answers stand in for its own. */
  #usePrepared() {
    const settings = this.#settings;
    while (this.#prepared && settings.news === "more") {
      const { texts, acts } = settings.take();
      const answer = this.#prepared.get(settings.identity(texts));
      if (!answer) {
        settings.giveBack();
        return this.#showNearest(settings.latest);
      }
      // It may be for another camera, which is not the reader's to take over.
      const camera = Object.entries(texts).filter(
        ([name, text]) => settings.fields.get(name)?.camera && text !== answer.texts[name],
      );
      const known = settings.identity(answer.texts) === settings.identity(this.#shown);
      settings.accept(answer.texts, Object.fromEntries(camera));
      if (acts || !known) this.#show(answer, "prepared");
    }
  }

  /** Show the prepared answer for these but for the reader's record. @param {Texts} texts */
  #showNearest(texts) {
    const settings = this.#settings;
    const key = settings.identity(texts, ({ camera, own }) => !camera && own !== "record");
    const answer = this.#prepared?.get(key);
    if (answer && settings.identity(answer.texts) !== settings.identity(this.#shown)) {
      this.#show(answer, "prepared");
    }
  }

  /**
   * @param {Answer} answer
   * @param {Schedule["picture"]} picture
   */
  #show(answer, picture) {
    const onlyTurned = this.#job.onlyTurns && this.picture === "whole" && picture === "whole";
    this.picture = picture;
    this.#shown = answer.texts;
    this.#screen.show(answer, onlyTurned && !this.#config.stateful);
  }

  /** @param {import("./engine.js").Engine} engine */
  #join(engine) {
    const seat = engine.join((report) => {
      if (seat !== (this.#trial?.seat ?? this.#seat)) return;
      const atWork = AT_WORK.includes(this.phase);
      if ("client" in report) {
        if (!atWork || report.ticket !== this.#ticket) return;
        this.#hear(report);
      } else if (report.type === "failure" && atWork) this.#broke(report.reason);
      else if (report.type === "downloading" && atWork) this.#progress = DOWNLOADING;
      // Frames come fast, and change nothing else.
      if (report.type !== "positions") this.#update();
    });
    return seat;
  }

  /** @param {JobReport} report */
  #hear(report) {
    switch (report.type) {
      case "progress":
        this.#progress = report;
        if (this.phase === "asked") this.phase = "working";
        return;
      case "view":
        return this.#viewed(report);
      case "positions":
        return this.#screen.move(report.dots, report.positions);
      case "piece":
        return void this.#pieces.push(new Blob([report.positions]));
      case "wait":
        if (this.phase === "streaming") this.phase = "playing";
        if (this.#sight === "away") this.pause();
        return;
      case "refusal":
        return this.#refused(report);
      case "fault":
        return this.#broke(report.reason);
      case "elsewhere":
        this.#trial?.seat.leave();
        this.#trial = {
          seat: this.#join(this.#seat.engine.another()),
          texts: { ...this.#settings.defaults, ...report.changes },
        };
        return this.#end("waiting");
    }
  }

  /** @param {JobReport & {type: "view"}} report */
  #viewed({ answer, last, settled, positions }) {
    const settings = this.#settings;
    if (this.#trial) {
      this.#seat.leave();
      this.#seat = this.#trial.seat;
      this.#trial = undefined;
    }
    for (const [name, text] of Object.entries(answer.refused)) {
      this.message = { text, name, source: this.#job.source, drawn: true };
    }
    if (answer.download) answer.download.pieces = this.#pieces.splice(0);
    settings.accept(answer.texts);
    this.#end(last ? "idle" : "streaming");
    // A slider has outrun Python. If its stop is prepared, the picture can still keep up.
    const ahead = this.#ahead;
    if (ahead) return this.#show(ahead, "prepared");
    this.#show(answer, last ? "whole" : settled ? "settled" : "forming");
    if (positions) this.#screen.move(this.#screen.dots(), positions);
  }

  /** @param {{reason: string, control?: string, html?: string}} refusal */
  #refused({ reason, control = "", html }) {
    // To take these back would be to show the site's words in their place.
    if (control === WORDS) return this.#fail(reason);
    const settings = this.#settings;
    const { source } = this.#job;
    const opens = this.#opening;
    // What the reader did next was meant for those files, which an answer to `html` may yet open.
    const blamed = settings.refuse(control, opens ? (html ? "park" : "drop") : "keep");
    this.#stop("idle");
    if (!blamed?.overtaken) this.message = { text: reason, html, name: control, source, ...blamed };
    // With no change to take back, asking again would only be refused again.
    if (blamed) return;
    if (this.picture === "prepared" || this.#turned) this.#fail(reason);
    else this.picture = "whole";
  }

  /** @param {string} reason */
  #broke(reason) {
    const text = `Python stopped: ${reason}.`;
    // New files that break Python are refused like any others, so the data before them stays.
    if (this.#trial) this.#refused({ reason: text });
    else this.#fail(text);
  }

  /** @param {string} fault */
  #fail(fault) {
    this.#stop("faulted");
    this.message = undefined;
    this.#fault = fault;
  }
}
