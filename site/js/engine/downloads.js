// The downloads of Python's worker.

import { BROKEN, MISSING, STALL_MS, STALLED, Transfer } from "./transfer.js";

const SLOWEST_BYTES_PER_MS = 12;

/** The time that a download gets when its progress cannot be seen. @param {number} size */
const allowance = (size) => STALL_MS + size / SLOWEST_BYTES_PER_MS;

export class Downloads extends Transfer {
  /** @type {Map<string, ArrayBuffer>} */
  #early = new Map();

  /**
   * @param {Site["files"]} files
   * @param {string[]} needs data files to fetch while Python starts
   * @param {(report: EngineReport) => void} tell
   */
  constructor(files, needs, tell) {
    const total = ["runtime/wasm", "runtime/core", ...needs].reduce((n, f) => n + files[f][1], 0);
    let told = -1;
    super(files, total, (received) => {
      const step = Math.floor((50 * received) / total);
      if (step > told) tell({ type: "starting", fraction: step / 55 });
      told = step;
    });
    this.needs = needs;
    this.tell = tell;
  }

  fetchNeeds() {
    const keep = async (/** @type {string} */ name) =>
      this.#early.set(name, await (await this.stream(name)).arrayBuffer());
    return Promise.all(this.needs.map(keep)).catch((error) =>
      Promise.reject(this.failure ?? error),
    );
  }

  /** @returns {Promise<typeof import("./pyodide.js")>} */
  script() {
    const [url, size] = this.files["runtime/script"];
    /** @type {Promise<never>} */
    const stalled = new Promise((_, reject) => setTimeout(reject, allowance(size), Error(STALLED)));
    return Promise.race([import(url).catch(() => this.fail(BROKEN)), stalled]);
  }

  /** For what Python asks for as it runs. @param {string} name */
  now = (name) => {
    const bytes = this.#early.get(name);
    if (bytes) return new Uint8Array(bytes);
    if (!this.files[name]) throw new Error(`${name} is not among this site's files`);
    const [url, size] = this.files[name];
    this.tell({ type: "downloading" });
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    request.timeout = allowance(size);
    try {
      request.send();
    } catch (error) {
      this.fail(/** @type {Error} */ (error).name === "TimeoutError" ? STALLED : BROKEN);
    }
    if (request.status !== 200) this.fail(request.status === 404 ? MISSING : BROKEN);
    if (request.response.byteLength !== size) this.fail(BROKEN);
    return new Uint8Array(request.response);
  };
}
