// Gets values to the learning system's server, and sends them again until they have arrived.
//
// "true" from a commit proves nothing: Open edX always says so, and Moodle does when it is offline.
// But the system's window is of our origin, so the browser tells us how its requests ended.

/**
 * @typedef {object} Value
 * @property {string} name
 * @property {string} text
 * @property {string} [decoy] Moodle sends only what differs from what it last tried to send. So to
 *   send a text again, this one goes first. It must do no harm if it is all that arrives.
 * @property {boolean} [vital] the system may not refuse it
 */

/** A request that starts so soon after a commit is taken to be part of it. */
const FOLLOWS_MS = 3000;
/** How long no request must fail before a commit counts as arrived. */
const SETTLE_MS = 700;
const FIRST_RETRY_MS = 3000;
const REQUESTS = ["xmlhttprequest", "fetch", "beacon"];

/** No answer, an error, or the way to a page for signing in. @param {PerformanceResourceTiming} request */
const hasFailed = ({ responseStart, responseStatus, redirectStart }) =>
  !responseStart || responseStatus >= 400 || redirectStart > 0;

export class Delivery {
  /** Whether something may have been lost, so that all must be sent again. */
  inDoubt = false;
  /** All of this visit, by name. @type {Map<string, Value>} */
  #values = new Map();
  #sentAt = Number.NEGATIVE_INFINITY;
  /** Whether the last commit has failed. */
  #failed = false;
  /** Once a request was seen to fail, only one that is seen to succeed makes up for it. */
  #seenFailing = false;
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;
  #system;
  #tell;
  #observer;

  /**
   * @param {import("./system.js").System} system
   * @param {(arrived: boolean) => void} tell
   */
  constructor(system, tell) {
    this.#system = system;
    this.#tell = tell;
    this.#observer = new system.holder.PerformanceObserver((list) => {
      for (const request of list.getEntries()) {
        this.#hear(/** @type {PerformanceResourceTiming} */ (request));
      }
    });
    this.#observer.observe({ type: "resource" });
    addEventListener("online", () => this.inDoubt && this.send());
  }

  /** @param {Value[]} [values] */
  send(values = []) {
    const system = this.#system;
    for (const value of values) this.#values.set(value.name, value);
    const due = this.inDoubt ? [...this.#values.values()] : values;
    // A loss can go unseen, so a score that has not changed is sent again even without a doubt.
    const unchanged = (/** @type {Value} */ { name, text }) =>
      name === "cmi.core.score.raw" && system.get(name) === text;
    const forced = this.inDoubt ? due : due.filter(unchanged);
    this.#sentAt = system.holder.performance.now();
    this.#failed = false;
    for (const { name, text, decoy = text } of forced) system.set(name, decoy);
    if (forced.length) system.commit();
    const taken = due.map(({ name, text, vital }) => system.set(name, text) || !vital);
    clearTimeout(this.#timer);
    if (!system.commit() || taken.includes(false)) this.#fail();
    else if (!this.#seenFailing) this.#settle();
  }

  /** The page is being left. @param {boolean} forGood */
  close(forGood) {
    if (this.inDoubt) this.send();
    else this.#system.commit();
    if (forGood) this.#observer.disconnect();
  }

  /** @param {PerformanceResourceTiming} request */
  #hear(request) {
    const after = request.startTime - this.#sentAt;
    const ours = REQUESTS.includes(request.initiatorType) && after < FOLLOWS_MS;
    if (!ours || this.#failed || new URL(request.name).origin !== origin) return;
    if (hasFailed(request)) {
      this.#seenFailing = true;
      this.#fail();
    } else if (after >= 0) this.#settle();
  }

  #settle() {
    this.#later(SETTLE_MS, () => {
      this.inDoubt = false;
      this.#retryMs = FIRST_RETRY_MS;
      this.#tell(true);
    });
  }

  #fail() {
    this.inDoubt = this.#failed = true;
    // Ever more rarely, for Moodle's page stands still while it waits for its server.
    this.#later(this.#retryMs, () => {
      this.#retryMs *= 2;
      this.send();
    });
    this.#tell(false);
  }

  /**
   * @param {number} ms
   * @param {() => void} run
   */
  #later(ms, run) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(run, ms);
  }
}
