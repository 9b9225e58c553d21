// Makes one HTML file of an embed page and all that it loads. opener.js undoes that.

import { dataUrl, gzip } from "../blobs.js";
import { escaped } from "../cloud/snapshot.js";
import { find } from "../dom.js";
import { EMPTY_LAYER } from "../engine/layers.js";
import { toLetters } from "./letters.js";

/**
 * @typedef {object} Present what the embed page lacks to show a figure as it is now
 * @property {string} address
 * @property {Kept} kept
 * @property {string} transcript of the model, for the texts that it shows; or ""
 * @property {boolean} charted whether it shows a chart
 * @property {Blob} picture for where no script runs, as in a mail program's preview
 */

const MOST_BYTES = 14_000_000;
/** For the entries of the parts that are added last. */
const MARGIN_BYTES = 2000;
const NOTICES = "../THIRD-PARTY-NOTICES.txt";
/** @type {Texts} */
const TYPES = { css: "text/css", js: "text/javascript", txt: "text/plain", json: "text/plain" };

/** @param {string} text */
const utf16 = (text) => Uint16Array.from({ length: text.length }, (_, at) => text.charCodeAt(at));

/**
 * @param {string} path
 * @param {Blob} content gzipped already, unless it is of one of the `TYPES`
 */
async function part(path, content) {
  const type = TYPES[path.slice(path.lastIndexOf(".") + 1)];
  const bytes = new Uint8Array(await (type ? await gzip(content) : content).arrayBuffer());
  const typed = type ? ` data-type="${type};charset=utf-8"` : "";
  const head = `<script type="text/plain" data-path="${path}" data-size="${bytes.length}"${typed}>`;
  return new Blob([utf16(head), toLetters(bytes), utf16("</script>\n")]);
}

/**
 * Its byte order mark outranks whatever encoding a server claims.
 * @param {string} title
 * @param {string} opener
 */
const shell = (title, opener) => `\ufeff<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escaped(title)}</title>
<link rel="icon" href="data:,">
<body style="font: 1rem / 1.5 system-ui, sans-serif">
<p role="status">To move this figure, open the file in a browser, with scripts on.</p>
<script>${opener}</script>
`;

/** @param {number} bytes */
function checkSize(bytes) {
  if (bytes <= MOST_BYTES) return;
  const [size, most] = [Math.ceil(bytes / 1e5) / 10, MOST_BYTES / 1e6];
  throw new Error(`with its data it takes ${size} MB or more, and a file may have ${most}`);
}

/**
 * @param {Awaited<ReturnType<typeof import("./sources.js").sourcesOf>>} sources
 * @param {Present} present
 */
export async function pack(sources, { address, kept, transcript, charted, picture }) {
  const { page, site, config, needed, spare, file, engineFile } = sources;
  /** @param {string} path */
  const pagePart = async (path) => part(path, await file(path));
  /** @param {string} name */
  const enginePart = async (name) => part(site.files[name][0], await engineFile(name));
  // Before anything large is downloaded. All but the script is gzipped already.
  const zipped = needed.filter((name) => name !== "runtime/script");
  checkSize(zipped.reduce((sum, name) => sum + site.files[name][1], 0));

  const styles = find(page, "link[rel=stylesheet]").getAttribute("href") ?? "";
  const script = find(page, "script[src]").getAttribute("src") ?? "";
  const paths = [styles, script, site.worker, NOTICES, ...(charted ? [site.plotly] : [])];
  const parts = [
    new Blob([utf16(shell(config.title, await (await file(site.opener)).text()))]),
    ...(await Promise.all([...paths.map(pagePart), ...needed.map(enginePart)])),
  ];
  const files = Object.fromEntries(needed.map((name) => [name, site.files[name]]));
  // Empty, not absent: the library tries some imports that it can do without.
  const layers = Object.keys(site.files).filter((n) => n.startsWith("runtime/") && !files[n]);
  const made = layers.map((name) => [name, EMPTY_LAYER]);
  for (const [name, text] of transcript ? [...made, ["encoder/transcript", transcript]] : made) {
    const content = await gzip(text);
    files[name] = [`${name}.bin`, content.size];
    parts.push(await part(`${name}.bin`, content));
  }

  standAlone(page);
  let states = "";
  function contents() {
    setJson(find(page, "#site"), { ...site, files });
    setJson(find(page, "[data-figure] script"), { ...config, states, embed: "" });
    const saved = { page: `<!doctype html>${page.documentElement.outerHTML}`, address, kept };
    return part("page.json", new Blob([JSON.stringify(saved)]));
  }
  let size = new Blob([...parts, await contents()]).size + MARGIN_BYTES;
  checkSize(size);

  // What only other states need comes too, and what shows sooner than Python, while there is room.
  /** @param {Blob} extra */
  function add(extra, at = parts.length) {
    if (size + extra.size > MOST_BYTES) return false;
    size += extra.size;
    parts.splice(at, 0, extra);
    return true;
  }
  if (!charted) add(await pagePart(site.plotly));
  for (const name of spare) {
    const hasRoom = size + site.files[name][1] < MOST_BYTES;
    if (hasRoom && add(await enginePart(name))) files[name] = site.files[name];
  }
  const still = `<img src="${await dataUrl(picture)}" alt="" style="max-width: 100%">\n`;
  add(new Blob([utf16(still)]), 1);
  if (add(await pagePart(config.states))) states = config.states;
  return new Blob([...parts, await contents()], { type: "text/html" });
}

/**
 * @param {Element} script
 * @param {object} value
 */
function setJson(script, value) {
  script.textContent = JSON.stringify(value).replaceAll("<", "\\u003c");
}

/** Nothing on the page may lead to the site. @param {Document} page */
function standAlone(page) {
  for (const each of page.querySelectorAll(".share, .sharing, .home, noscript")) each.remove();
  const link = { href: NOTICES, download: "licenses.txt", className: "home", text: "Licenses" };
  find(page, "main").append(Object.assign(page.createElement("a"), link));
}
