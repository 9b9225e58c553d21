// The script of a saved file: unpacks an embed page and all that it loads, and becomes that page.
//
// Each file's address becomes a data: URL. Only those can be read from file:// and in a sandboxed
// frame, by a page and by its worker alike.

import { dataUrl, gunzip } from "../blobs.js";
import { toBytes } from "./letters.js";

/**
 * @param {HTMLElement} holder
 * @returns {Promise<[string, Blob]>}
 */
async function unpack({ textContent, dataset: { path = "", size, type } }) {
  const bytes = toBytes(textContent, Number(size));
  // What has a type was gzipped for this file. The engine's own files come so.
  return [path, new Blob([type ? await gunzip(bytes) : bytes], { type })];
}

/**
 * A link to the file adds to the saved settings. After a reload the address is whole already.
 * @param {string} saved
 */
function restoreAddress(saved) {
  if (history.state) return;
  const linked = location.hash.slice(1);
  const entries = new Map([...new URLSearchParams(saved), ...new URLSearchParams(linked)]);
  const url = new URL(location.href);
  url.hash = String(new URLSearchParams([...entries]));
  history.replaceState(null, "", url);
}

async function open() {
  /** @type {NodeListOf<HTMLElement>} */
  const holders = document.querySelectorAll("[data-path]");
  const parts = new Map(await Promise.all([...holders].map(unpack)));
  // It comes last, so a file that was cut short fails here.
  const { page, address, kept } = JSON.parse((await parts.get("page.json")?.text()) ?? "");
  /** @type {Map<string, string>} */
  const urls = new Map();
  for (const [path, blob] of parts) urls.set(path, await dataUrl(blob));
  restoreAddress(address);
  window.savedFile = { kept };
  document.open();
  document.write(
    page.replace(/(?<=")[^"\s]+(?=")/g, (/** @type {string} */ text) => urls.get(text) ?? text),
  );
  document.close();
}

const status = () => /** @type {HTMLElement} */ (document.querySelector("[role=status]"));

status().textContent = "Opening…";
addEventListener("DOMContentLoaded", () =>
  open().catch(() => {
    status().textContent =
      "This file is damaged or cut short, or this browser is too old. Ask for it again, or try another browser.";
  }),
);
