// The workers that run the model: one for a typed text, and more while there is much to do.

/** More workers start when this many tokens wait. Each takes a second, and about 150 MB. */
const CROWD_TOKENS = 600;
/** After this long with nothing to do, all but one end. */
const IDLE_MS = 30_000;
/** A worker's script shows no progress, so only time tells that it has stalled. */
const START_MS = 90_000;

/** @typedef {{question: EncoderQuestion, settle: (reply: EncoderReply) => void}} Task */
/** @typedef {{worker: Worker, tasks: Task[], ready: boolean}} Member */

export class Pool {
  /** @type {Task[]} */
  #queue = [];
  /** @type {Set<Member>} */
  #members = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #idle;
  #start;
  #files;
  #most;

  /**
   * @param {() => Worker} start
   * @param {ModelFiles} files
   * @param {number} cores
   */
  constructor(start, files, cores) {
    this.#start = start;
    this.#files = files;
    this.#most = Math.min(cores, Math.max(2, Math.floor(cores / 2)), 4);
  }

  /**
   * @param {EncoderQuestion} question
   * @returns {Promise<EncoderReply>}
   */
  ask(question) {
    return new Promise((settle) => {
      this.#queue.push({ question, settle });
      this.#deal();
    });
  }

  #deal() {
    // Each holds its next task too, so that it never waits for a busy page.
    for (const most of [1, 2]) {
      for (const { worker, tasks, ready } of this.#members) {
        const task = ready && tasks.length < most && this.#queue.shift();
        if (!task) continue;
        tasks.push(task);
        worker.postMessage(task.question);
      }
    }
    const waiting = this.#queue.flatMap(({ question }) =>
      "batch" in question ? question.batch.flat() : [],
    );
    const wanted = waiting.length >= CROWD_TOKENS ? this.#most : Math.min(1, this.#queue.length);
    while (this.#members.size < wanted) this.#add();
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => {
      for (const member of [...this.#members].slice(1)) if (!member.tasks.length) this.#end(member);
    }, IDLE_MS);
  }

  #add() {
    /** @type {Member} */
    const member = { worker: this.#start(), tasks: [], ready: false };
    this.#members.add(member);
    /** @param {EncoderReply} reply */
    const hear = (reply) => {
      clearTimeout(stalled);
      if ("failure" in reply) this.#lose(member, reply);
      else member.tasks.shift()?.settle(reply);
      member.ready = true;
      this.#deal();
    };
    const stalled = setTimeout(hear, START_MS, { failure: "it did not start in time" });
    member.worker.onmessage = ({ data }) => hear(data);
    member.worker.onerror = (event) => {
      event.preventDefault();
      hear({ failure: event.message || "its script did not load; check the connection" });
    };
    member.worker.postMessage(this.#files);
  }

  /**
   * A device may lack the memory for a second worker, and then the first does it all.
   * @param {Member} member
   * @param {EncoderReply} failure
   */
  #lose(member, failure) {
    this.#end(member);
    this.#queue.unshift(...member.tasks.splice(0));
    if (this.#members.size) this.#most = this.#members.size;
    else for (const { settle } of this.#queue.splice(0)) settle(failure);
  }

  /** @param {Member} member */
  #end(member) {
    member.worker.terminate();
    this.#members.delete(member);
  }
}
