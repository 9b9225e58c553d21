// The page's one sentence model. Nothing of it is downloaded until `download` is called.

import { moduleWorker } from "../engine/module-worker.js";
import { Transfer } from "../engine/transfer.js";
import { Pool } from "./pool.js";
import { keep, keptAs, recall } from "./store.js";

const PARTS = /** @type {const} */ (["wasm", "network", "tokenizer"]);

/** @type {WeakMap<Site, SentenceModel>} */
const models = new WeakMap();

/** All figures and all engines of a page share it. @param {Site} site */
export function modelOf(site) {
  const model = models.get(site) ?? new SentenceModel(site.files);
  models.set(site, model);
  return model;
}

export class SentenceModel {
  /** @type {"unknown" | "absent" | "downloading" | "here"} */
  state = "unknown";
  /** The bytes that are still to be downloaded, and how many of those have come. */
  missing = 0;
  received = 0;
  /** Why the last download failed. */
  failure = "";
  onChange = () => {};
  /** @type {Partial<ModelFiles>} */
  #parts = {};
  /** @type {Pool | undefined} */
  #pool;
  /** @type {Transfer | undefined} */
  #transfer;
  /** Not once it has listed a file that it then could not read. */
  #trustsStore = true;
  #warmed = false;
  #files;

  /** @param {Site["files"]} files */
  constructor(files) {
    this.#files = files;
  }

  /** Whether the site has one at all. */
  get offered() {
    return "encoder/network" in this.#files;
  }

  /** Find out what the device holds already, perhaps from another page or tab. */
  async look() {
    const lacking = await this.#lacking();
    if (this.state === "downloading") return;
    this.missing = lacking.reduce((sum, part) => sum + this.#file(part)[1], 0);
    this.#become(lacking.length ? "absent" : "here");
  }

  async download() {
    if (this.state !== "absent") return;
    Object.assign(this, { failure: "", received: 0 });
    this.#become("downloading");
    const transfer = new Transfer(this.#files, this.missing, (received) => {
      this.received = received;
      this.onChange();
    });
    this.#transfer = transfer;
    // One after another, so that a retry need not fetch again those that came whole.
    try {
      for (const part of await this.#lacking()) {
        const bytes = await (await transfer.stream(`encoder/${part}`)).arrayBuffer();
        this.#parts[part] = bytes;
        await keep(this.#file(part)[0], bytes);
      }
    } catch (error) {
      if (this.#transfer) this.failure = (transfer.failure ?? Object(error)).message;
    }
    transfer.stop();
    this.state = "unknown";
    await this.look();
  }

  cancel() {
    this.#transfer?.stop();
    this.#transfer = undefined;
  }

  /**
   * @param {EncoderQuestion} question
   * @returns {Promise<EncoderReply>}
   */
  async answer(question) {
    if (!this.#pool) await this.#open();
    return this.#pool?.ask(question) ?? { tokens: "null" };
  }

  /** Start it, if the device has it. A browser compiles WebAssembly well only once it has run. */
  warm() {
    if (this.#warmed || !this.offered) return;
    this.#warmed = true;
    this.answer({ batch: [Array(16).fill(0)] });
  }

  async #open() {
    await this.look();
    if (this.state !== "here") return;
    for (const part of PARTS) this.#parts[part] ??= await recall(this.#file(part)[0]);
    const { wasm, network, tokenizer } = this.#parts;
    if (!wasm || !network || !tokenizer) {
      this.#trustsStore = false;
      return this.look();
    }
    const start = () => moduleWorker(this.#files["encoder/script"][0]);
    const cores = navigator.hardwareConcurrency;
    this.#pool ??= new Pool(start, { wasm, network, tokenizer }, cores);
  }

  async #lacking() {
    const held = PARTS.map(
      (part) => this.#parts[part] ?? (this.#trustsStore && keptAs(this.#file(part)[0])),
    );
    const found = await Promise.all(held);
    return PARTS.filter((_, index) => !found[index]);
  }

  /** @param {keyof ModelFiles} part */
  #file(part) {
    return this.#files[`encoder/${part}`];
  }

  /** @param {SentenceModel["state"]} state */
  #become(state) {
    this.state = state;
    this.onChange();
  }
}
