// The explorer's ways in and out: dropping, pasting, the command line's files, saving, leaving.

import { png, svg } from "../cloud/snapshot.js";
import { all, find, on, save } from "../dom.js";
import { workbench } from "../workbench/workbench.js";

/** @typedef {import("../figure/figure.js").Figure} Figure */

const PICTURES = new Map(Object.entries({ png, svg }));
/** More letters than this make a text box slow. */
const MOST_IN_BOX = 100_000;

/** @param {Figure[]} figures */
export function explorer(figures) {
  const figure = figures.find(({ config }) => config.name === "explorer");
  if (!figure) return;
  workbench(figure);
  acceptDrops(figure);
  acceptPasting(figure);
  savePictures(figure);
  warnBeforeLeaving(figure);
  cancelMaps(figure);
  openGiven(figure);
}

/**
 * A map outlives the work that Cancel ends, so it has to be left as well.
 * @param {Figure} figure
 */
function cancelMaps({ root }) {
  on(root, "click", ".cancel", () => {
    if (root.querySelector("[data-set*=pause]")) find(root, "[data-set*=leave-map]").click();
  });
}

/**
 * Nothing is stored, so the reader's own files go with the page. An example is in the address.
 * @param {Figure} figure
 */
function warnBeforeLeaving(figure) {
  addEventListener("beforeunload", (event) => {
    const added = figure.root.querySelector("[data-set*=remove-]");
    if (figure.picture.cloud && (added || !figure.get("example"))) event.preventDefault();
  });
}

/**
 * Files dropped on "Add labels", or another button that adds, go there; anywhere else they are new vectors.
 * @param {Figure} figure
 */
function acceptDrops(figure) {
  /** @param {boolean} over */
  const mark = (over) => figure.root.classList.toggle("dropping", over);
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || mark(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(false);
    const control = event.target instanceof Element ? event.target.closest(".files") : null;
    const name = control?.querySelector("input")?.name ?? "files";
    figure.choose(name, event.dataTransfer?.files ?? []);
  });
}

/** @param {Figure} figure */
function acceptPasting(figure) {
  /** @param {string} text */
  const asFiles = (text) => (text.trim() ? [new File([text], "Pasted text")] : []);
  addEventListener("paste", (event) => {
    if (!event.clipboardData || event.target instanceof HTMLInputElement) return;
    const text = event.clipboardData.getData("text/plain");
    const box = event.target instanceof HTMLTextAreaElement ? event.target : undefined;
    // The box keeps its text, so that a refused one can be put right, also by pasting.
    if (!box || text.length > MOST_IN_BOX) event.preventDefault();
    else if (box.selectionEnd - box.selectionStart < box.value.length) return;
    // A spreadsheet copies a picture of its cells along with their text.
    figure.choose("files", text.trim() ? asFiles(text) : event.clipboardData.files);
  });
  intercept(figure, "[data-send=explorer-paste]", () => {
    /** @type {HTMLTextAreaElement} */
    const box = find(figure.root, "textarea");
    figure.choose("files", asFiles(box.value));
  });
}

/** @param {Figure} figure */
function savePictures(figure) {
  for (const [kind, make] of PICTURES) {
    intercept(figure, `.save [data-set*=${kind}]`, async () => {
      const { cloud } = figure.picture;
      const blob = cloud && (await make(cloud, keysOf(figure.root)));
      if (blob) save(`vectors.${kind}`, blob);
    });
  }
}

/**
 * The legend, and how much the picture keeps: a saved picture should still say what it hides.
 * @param {HTMLElement} root
 */
function keysOf(root) {
  const keys = all(root, ".legend output > *");
  const shown = keys.filter((key) => /[1-9]/.test(find(key, "small").textContent));
  const legend = shown.map((key) => ({
    text: key.childNodes[1].textContent?.trim() ?? "",
    color: find(key, "path").getAttribute("fill") ?? "",
    outline: find(key, "path").getAttribute("d") ?? "",
  }));
  const readouts = all(root, "output:is([name=variance-kept], [name=neighbors-kept])")
    .filter((output) => output.textContent.endsWith("%"))
    .map((output) => ({ text: `${output.getAttribute("aria-label")}: ${output.textContent}` }));
  return [...legend, ...readouts];
}

/**
 * Handle a button here, in place of sending its setting to Python.
 * @param {Figure} figure
 * @param {string} selector
 * @param {() => unknown} handle
 */
function intercept({ root }, selector, handle) {
  /** @param {Event} event */
  const listener = (event) => {
    if (!(event.target instanceof Element && event.target.closest(selector))) return;
    event.stopPropagation();
    handle();
  };
  root.addEventListener("click", listener, { capture: true });
}

/**
 * `highdims view` writes into the page the address and name of each file that it serves.
 * @param {Figure} figure
 */
async function openGiven(figure) {
  const script = document.getElementById("given-files");
  if (!script) return;
  /** @type {{files: Record<string, [string, string]>, texts: Texts}} */
  const { files, texts } = JSON.parse(script.textContent);
  figure.root.classList.add("fetching");
  try {
    const fetching = Object.entries(files).map(async ([setting, [url, name]]) => {
      const response = await fetch(url);
      if (!response.ok) throw new Error(response.statusText);
      return /** @type {const} */ ([setting, new File([await response.blob()], name)]);
    });
    const fetched = await Promise.all(fetching);
    const paths = fetched.map(([setting, file]) => [setting, figure.textFor([file])]);
    figure.set({ ...texts, ...Object.fromEntries(paths) });
  } catch {
    figure.refuse("The file could not be fetched. Run `highdims view` again.");
  }
  figure.root.classList.remove("fetching");
}
