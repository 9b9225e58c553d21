// The worker's script: starts Python, passes messages to its host, and keeps that stepping.

import { EncoderLine } from "../encoder/line.js";
import { Downloads } from "./downloads.js";
import { startPython } from "./runtime.js";

/** Emscripten's number for an input error. */
const EIO = 29;

/** @param {EngineReport} report */
const tell = (report) => postMessage(report);

/**
 * @param {string} json
 * @param {Uint8Array} [bytes] packed positions, which are handed over and not copied
 */
function post(json, bytes) {
  postMessage({ json, positions: bytes?.buffer }, { transfer: bytes ? [bytes.buffer] : [] });
}

/** @param {{files: Site["files"], needs: string[]}} setup */
async function start({ files, needs }) {
  const downloads = new Downloads(files, needs, tell);
  const encoder = new EncoderLine(files);
  const [pyodide] = await Promise.all([startPython(downloads, encoder), downloads.fetchNeeds()]);
  /** @type {[(json: string) => void, () => number | undefined]} */
  const [hear, step] = pyodide.pyimport("highdims.worker").connect(post);
  const stepSoon = stepper(step);
  /** @type {any} */
  const FS = pyodide.FS;
  readFilesFrugally(FS);
  /** @param {MessageEvent<{files?: [string, File][], encoded?: Parameters<EncoderLine["hear"]>[0]}>} event */
  const pass = ({ data: { files: chosen = [], encoded, ...message } }) => {
    if (encoded) return encoder.hear(encoded);
    // Files are mounted, not copied: Python reads them from the disk a piece at a time.
    for (const [path, data] of chosen) {
      const [, folder, name] = path.match(/(.*)\/(.*)/) ?? [];
      FS.mkdirTree(folder);
      FS.mount(FS.filesystems.WORKERFS, { blobs: [{ name, data }] }, folder);
    }
    hear(JSON.stringify(message));
    stepSoon();
  };
  self.onmessage = reporting(pass);
  tell({ type: "ready" });
}

/**
 * Each step is a task of its own, so that the page's messages are heard between two.
 * @param {() => number | undefined} step returns the seconds until the next, if there is one
 */
function stepper(step) {
  // A timer would add 4 ms to every step.
  const { port1, port2 } = new MessageChannel();
  let queued = false;
  let timer = 0;
  function stepSoon() {
    clearTimeout(timer);
    if (!queued) port2.postMessage(null);
    queued = true;
  }
  port1.onmessage = reporting(() => {
    queued = false;
    const seconds = step();
    if (seconds === 0) stepSoon();
    else if (seconds) timer = self.setTimeout(stepSoon, 1000 * seconds);
  });
  return stepSoon;
}

/**
 * Chromium keeps each piece that was read until it collects garbage, which would double the memory
 * that a large file takes. A large buffer that is never touched costs nothing, and makes it collect.
 * @param {any} FS
 */
function readFilesFrugally(FS) {
  // @ts-expect-error It exists only in workers.
  const reader = new FileReaderSync();
  FS.filesystems.WORKERFS.reader = {
    readAsArrayBuffer(/** @type {Blob} */ piece) {
      void new ArrayBuffer(16 * Math.min(piece.size, 1 << 21));
      try {
        return reader.readAsArrayBuffer(piece);
      } catch {
        // The file has changed on the disk. Any other kind of error would be the end of Python.
        throw new FS.ErrnoError(EIO);
      }
    },
  };
}

/** @param {(event: MessageEvent) => unknown} respond */
function reporting(respond) {
  return async (/** @type {MessageEvent} */ event) => {
    try {
      await respond(event);
    } catch (error) {
      // The last line of a traceback is the one that says what happened.
      const lines = String(/** @type {Error} */ (error).message)
        .trim()
        .split("\n");
      tell({ type: "failure", reason: lines[lines.length - 1] });
    }
  };
}

self.onmessage = reporting(({ data }) => start(data));
