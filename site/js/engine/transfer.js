// Downloads that report progress, and say so when they break or stall.

/** How long the connection may be silent. */
export const STALL_MS = 20_000;

export const BROKEN = "a download failed; check the connection";
export const STALLED = "a download stalled; check the connection";
export const MISSING = "one of its files is missing; if the site was just updated, reload the page";

export class Transfer {
  /** The first failure. Whatever reads a broken stream throws a vaguer one. @type {Error | undefined} */
  failure;
  #received = 0;
  #stall = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #total;
  #tell;

  /**
   * @param {Site["files"]} files
   * @param {number} total the bytes of all that will be asked for
   * @param {(received: number) => void} tell
   */
  constructor(files, total, tell) {
    this.files = files;
    this.#total = total;
    this.#tell = tell;
  }

  /** @param {string} name */
  stream = async (name) => {
    const [url, size] = this.files[name];
    const { signal } = this.#stall;
    const cut = () => this.fail(signal.aborted ? STALLED : BROKEN);
    this.#count(0);
    const { ok, status, body } = await fetch(url, { signal }).catch(cut);
    if (!ok || !body) this.fail(status === 404 ? MISSING : BROKEN);
    const reader = body.getReader();
    let length = 0;
    /** @param {ReadableStreamDefaultController} controller */
    const pull = async (controller) => {
      const { value } = await reader.read().catch(cut);
      // A cut download can end as if it were whole.
      if (!value) return length === size ? controller.close() : this.fail(BROKEN);
      length += value.length;
      this.#count(value.length);
      controller.enqueue(value);
    };
    return new Response(new ReadableStream({ pull }));
  };

  stop() {
    clearTimeout(this.#timer);
    this.#stall.abort();
  }

  /** @param {number} bytes that have just come */
  #count(bytes) {
    this.#received += bytes;
    clearTimeout(this.#timer);
    if (this.#received < this.#total) this.#timer = setTimeout(() => this.stop(), STALL_MS);
    this.#tell(this.#received);
  }

  /**
   * @param {string} reason
   * @returns {never}
   */
  fail(reason) {
    const error = new Error(reason);
    this.failure ??= error;
    throw error;
  }
}
