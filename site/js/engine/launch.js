// Starts a Python in a worker.

import { SCRIPT_MS } from "../dom.js";
import { askModel } from "../encoder/transcript.js";
import { moduleWorker } from "./module-worker.js";

/** Why Python cannot run on this page at all, if so. */
export function obstacle() {
  if (location.protocol === "file:" && !window.savedFile) {
    return "Python cannot run in a page opened as a file: serve the folder over HTTP.";
  }
  if (typeof WebAssembly !== "object") return "Python needs WebAssembly, which is off here.";
  return "";
}

/**
 * @param {Site} site
 * @returns {import("../state/engine.js").Launch}
 */
export function inWorkers(site) {
  return (needs, hear) => {
    if (obstacle()) throw new Error(obstacle());
    const worker = moduleWorker(site.worker);
    const fail = (reason = "") =>
      hear({ type: "failure", reason: reason || "its script did not load" });
    const timer = setTimeout(fail, SCRIPT_MS);
    /** @param {{ticket: number, question: EncoderQuestion}} asked */
    const encode = async ({ ticket, question }) => {
      const reply = await askModel(site, question).catch((error) => ({ failure: error.message }));
      worker.postMessage({ encoded: { ticket, reply } });
    };
    worker.onmessage = ({ data: { json, ...report } }) => {
      clearTimeout(timer);
      // From here on its script reports its own failures. What else it throws is harmless: while
      // a file is read, WebKit may run Pyodide's finalizers, which then find Python busy.
      worker.onerror = (event) => event.preventDefault();
      if (report.type === "encode") return encode(report);
      if (json) Object.assign(report, JSON.parse(json));
      // A failed download has passed through Python, which put its own words around ours.
      if (report.type === "failure" || report.type === "fault") {
        report.reason = report.reason.replace(/^.*JsException: Error: |\.$/g, "");
      }
      hear(report);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message);
    };
    worker.postMessage({ files: site.files, needs });
    return { post: (message) => worker.postMessage(message), end: () => worker.terminate() };
  };
}
