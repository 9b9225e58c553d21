// Downloads an embed page, and the files that it names.

import { find } from "../dom.js";
import { BROKEN, MISSING, STALL_MS, Transfer } from "../engine/transfer.js";

const RUNTIME = ["wasm", "script", "core", "more", "products"].map((name) => `runtime/${name}`);
/** Small, and not on every site. */
const OF_MODEL = ["encoder/projection.npy", "encoder/other.json", "words/model.txt"];

/** For the smaller files, whose sizes are not known. @param {URL} url */
async function download(url) {
  const signal = AbortSignal.timeout(3 * STALL_MS);
  const response = await fetch(url, { signal }).catch(() => undefined);
  const content = response?.ok && (await response.blob().catch(() => undefined));
  if (!content) throw new Error(response?.status === 404 ? MISSING : BROKEN);
  return content;
}

/**
 * @param {URL} embed
 * @param {AbortSignal} signal
 * @param {(fraction: number) => void} tell
 */
export async function sourcesOf(embed, signal, tell) {
  const page = new DOMParser().parseFromString(await (await download(embed)).text(), "text/html");
  /** @type {Site & {opener: string}} */
  const site = JSON.parse(find(page, "#site").textContent);
  /** @type {FigureConfig} */
  const config = JSON.parse(find(page, "[data-figure] script").textContent);
  const names = Object.keys(site.files);
  const wanted = [...RUNTIME, ...config.reads, ...OF_MODEL];
  const needed = names.filter((name) => wanted.includes(name));
  const folders = config.reads.map((name) => name.split("/")[0]);
  const opensFiles = Object.values(config.fields).some(({ files }) => files);
  /** @param {string} name */
  const mayBeRead = (name) =>
    /^(runtime|encoder)\//.test(name)
      ? opensFiles && name === "runtime/encodings"
      : folders.includes(name.split("/")[0]);

  const total = needed.reduce((sum, name) => sum + site.files[name][1], 0);
  const listed = Object.entries(site.files).map(([name, [path, size]]) => [
    name,
    [new URL(path, embed).href, size],
  ]);
  const transfer = new Transfer(Object.fromEntries(listed), total, (got) => tell(got / total));
  signal.throwIfAborted();
  signal.addEventListener("abort", () => transfer.stop());
  return {
    page,
    site,
    config,
    /** The engine's files that the figure cannot do without, and those that it might read too. */
    needed,
    spare: names.filter((name) => !needed.includes(name) && mayBeRead(name)),
    /** @param {string} path as the page names it */
    file: (path) => download(new URL(path, embed)),
    /** @param {string} name */
    engineFile: (name) =>
      transfer
        .stream(name)
        .then((response) => response.blob())
        .catch((error) => Promise.reject(transfer.failure ?? error)),
  };
}
