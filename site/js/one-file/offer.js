// "Save as one file", in the dialog of "Share".

import { find, save } from "../dom.js";
import { linkTo, stateOf } from "../embedding/snippet.js";
import { transcriptOf } from "../encoder/transcript.js";
import { asSvg } from "../features/save.js";
import { keptOf } from "../figure/keepsakes.js";
import { pack } from "./pack.js";
import { sourcesOf } from "./sources.js";

/** @typedef {import("../figure/figure.js").Figure} Figure */

/**
 * @param {Figure} figure
 * @param {AbortSignal} signal
 * @param {(fraction: number) => void} tell
 */
async function fileOf(figure, signal, tell) {
  if (location.protocol === "file:") throw new Error("this page must be served over HTTP for that");
  const { root, config, settings } = figure;
  const link = linkTo(config.embed, document.baseURI, stateOf(figure).entries);
  const present = {
    address: link.hash.slice(1),
    kept: await keptOf(settings),
    transcript: await transcriptOf(Object.values(settings.texts)),
    charted: Boolean(root.querySelector(".plot")),
    picture: await asSvg(figure),
  };
  return pack(await sourcesOf(link, signal, tell), present);
}

/**
 * @param {Figure} figure
 * @param {HTMLDialogElement} dialog
 */
export function offerOneFile(figure, dialog) {
  const row = find(dialog, ".one-file");
  const [button, said] = [find(row, "button"), find(row, "[role=status]")];
  /** @type {HTMLProgressElement} */
  const bar = find(row, "progress");
  const label = button.textContent;
  /** @type {AbortController | undefined} */
  let work;

  /** @param {string} sentence */
  function end(sentence) {
    work?.abort();
    work = undefined;
    [button.textContent, said.textContent, bar.hidden] = [label, sentence, true];
  }

  dialog.addEventListener("close", () => end(""));
  button.addEventListener("click", async () => {
    if (work) return end("");
    work = new AbortController();
    const { signal } = work;
    [button.textContent, said.textContent, bar.hidden, bar.value] = ["Cancel", "", false, 0];
    try {
      const file = await fileOf(figure, signal, (fraction) => {
        bar.value = fraction;
      });
      if (signal.aborted) return;
      const name = `${figure.config.name}.html`;
      save(name, file);
      end(`Made ${name}, ${(file.size / 1e6).toFixed(1)} MB.`);
    } catch (error) {
      if (!signal.aborted) end(`It could not be saved: ${Object(error).message}.`);
    }
  });
}
