// What a figure says around its picture: how far Python is, and why something was refused.

import { find, holdingFocus, write } from "../dom.js";

/** @typedef {import("../state/schedule.js").Message} Message */
/** @typedef {import("./controls.js").Source} Source */

const SETTLE_MS = 700;

export class Status {
  #timer = 0;
  /** @type {Message | undefined} */
  #message;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.text = find(root, ".status span");
    /** @type {HTMLProgressElement} */
    this.bar = find(root, ".status progress");
    this.cancel = find(root, ".cancel");
    this.problem = find(root, ".problem");
    // With an id, an answer that rewrites the elements around it passes it by.
    this.problem.id = `${root.id}-problem`;
    this.alert = find(root, ".alert");
    this.offer = find(root, ".offer");
    this.retry = find(root, ".retry");
    this.voice = find(root, ".voice");
  }

  /**
   * @param {import("../state/schedule.js").Schedule["status"]} status
   * @param {Message | undefined} message
   * @returns {boolean} whether the message has changed
   */
  show(status, message) {
    const { root } = this;
    const { state, failure, task, fraction, cancellable, outdated } = status;
    const said = failure ? undefined : message;
    const changed = said !== this.#message;
    const consequence = outdated
      ? "The picture still shows the earlier settings."
      : "Only prepared states can be shown.";
    const pictured = failure && !root.querySelector(".awaited");
    const problem = pictured ? `${failure} ${consequence}` : failure || (said?.text ?? "");
    if (root.dataset.state !== state) root.dataset.state = state;
    root.classList.toggle("turned", status.turned);
    root.classList.toggle("outdated", outdated && !status.sliding);
    root.classList.toggle("stand-in", status.standIn);
    root.classList.toggle("busy", cancellable);
    holdingFocus(root, () => {
      write(this.text, task);
      this.bar.toggleAttribute("hidden", !task);
      if (task) this.bar.value = fraction;
      this.cancel.toggleAttribute("hidden", !cancellable);
      this.retry.toggleAttribute("hidden", !failure);
      if (changed) this.#take(said);
      if (changed || !this.problem.isConnected) this.#place();
      write(this.alert, problem);
      this.problem.classList.toggle("said", Boolean(problem));
    });
    if (changed && said?.source) this.problem.scrollIntoView({ block: "nearest" });
    return changed;
  }

  /** Refused text goes back into its box, and stays there for as long as the message. @param {Message | undefined} message */
  #take(message) {
    const old = this.root.querySelector("[aria-invalid]");
    for (const name of ["aria-invalid", "aria-describedby"]) old?.removeAttribute(name);
    this.#message = message;
    this.offer.innerHTML = message?.html ?? "";
    const { element, typed } = /** @type {Partial<Source>} */ (message?.source ?? {});
    if (typed === undefined || !element) return;
    const box = /** @type {HTMLInputElement} */ (element);
    // The reader may be typing something else by now.
    if (!("editing" in box.dataset)) box.value = typed;
    box.setAttribute("aria-invalid", "true");
    box.setAttribute("aria-describedby", this.problem.id);
  }

  /** Beside the control that it is about, if that can be seen; else under the figure. */
  #place() {
    const { name, source } = this.#message ?? {};
    const named = name && this.root.querySelector(`[data-control="${CSS.escape(name)}"]`);
    const used = /** @type {Source | undefined} */ (source)?.element;
    const beside = used?.closest(".grid") || named || used?.closest(".control, .picks");
    const seen =
      beside?.getClientRects().length && !beside.closest("details:not([open]), .problem");
    if (beside && seen) beside.after(this.problem);
    else if (this.problem.parentElement !== this.root) this.voice.before(this.problem);
  }

  /**
   * Tell a screen reader, once the figure has stopped changing.
   * @param {string} description
   */
  announce(description) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => write(this.voice, description), SETTLE_MS);
  }
}
