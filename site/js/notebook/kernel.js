// A notebook's kernel as an engine. It takes a step only when it is asked to (conversation.py).

/** Jupyter's server closes the connection on a message of 10 MB. */
const PIECE_BYTES = 4 << 20;

/** @param {object} message */
const send = (message) => parent.postMessage(message, "*");

/**
 * @param {string} path
 * @param {File} file
 */
async function upload(path, file) {
  for (let at = 0; at === 0 || at < file.size; at += PIECE_BYTES) {
    send({ type: "file", path, buffers: [await file.slice(at, at + PIECE_BYTES).arrayBuffer()] });
  }
}

/** @param {DataView} view */
const own = ({ buffer, byteOffset, byteLength }) =>
  /** @type {ArrayBuffer} */ (buffer.slice(byteOffset, byteOffset + byteLength));

/** @type {import("../state/engine.js").Launch} */
export function inKernel(_needs, hear) {
  let unanswered = 0;
  let timer = 0;
  /** Messages keep their order, though one may have to wait for its files. */
  let sending = Promise.resolve();

  /** @param {object} [message] for the host; without one, it only steps */
  function step(message) {
    clearTimeout(timer);
    unanswered++;
    send({ type: "step", message });
  }

  /** @param {MessageEvent<{type: string, delay: number | null, buffers: DataView[]}>} event */
  function listen({ source, data: { type, delay, buffers } }) {
    if (source !== parent || type !== "reply") return;
    unanswered--;
    if (!unanswered && delay === 0) step();
    else if (!unanswered && delay) timer = window.setTimeout(step, 1000 * delay);
    for (let at = 0; at < buffers.length; at += 2) {
      const positions = buffers[at + 1].byteLength ? own(buffers[at + 1]) : undefined;
      hear({ ...JSON.parse(new TextDecoder().decode(buffers[at])), positions });
    }
  }

  addEventListener("message", listen);
  send({ type: "start" });
  setTimeout(() => hear({ type: "ready" }));
  return {
    post(/** @type {{files?: [string, File][]}} */ { files = [], ...message }) {
      sending = sending.then(async () => {
        // What could not be read is missing in the kernel, whose readers say so.
        for (const [path, file] of files) await upload(path, file).catch(() => {});
        step(message);
      });
    },
    end: () => removeEventListener("message", listen),
  };
}
