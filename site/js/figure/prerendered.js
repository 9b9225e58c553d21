// Answers that Python gave when the site was built.

import { loadScript } from "../dom.js";

/**
 * The figure's prerendered answers, by the identity of the settings asked and of those shown.
 * @param {FigureConfig} config
 * @param {import("../state/settings.js").Settings} settings
 */
export async function loadPrerendered(config, settings) {
  /** @type {Map<string, Answer>} */
  const answers = new Map();
  if (!config.states) return answers;
  await loadScript(config.states);
  /** @type {Dots | null} */
  let dots = null;
  for (const [texts, answer] of window.prerendered[config.name]) {
    // An answer leaves out its dots when they are those of the answer before.
    if (answer.scene) dots = answer.scene.dots ??= dots;
    // Of states that differ only in their camera the first is kept: the opening one, if any.
    for (const identity of [settings.identity(texts), settings.identity(answer.texts)]) {
      if (!answers.has(identity)) answers.set(identity, answer);
    }
  }
  return answers;
}
