// The styles, as they are built, use nothing that the oldest browsers lack and cannot do without.

import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { features, isTooNew, TARGET } from "../tools/browsers.js";
import { SITE } from "../tools/files.js";

/** What a page loses where one of these is passed over. */
const DISPENSABLE = {
  ":has": "some layout and emphasis; chosen chips have a fallback",
  "text-wrap": "even lines in headings",
  "text-size-adjust": "nothing: phones have it",
  "-webkit-tap-highlight-color": "nothing: only those that have it highlight",
  "position-area": "a definition is in the middle of the window, not by its term",
  "position-try-fallbacks": "the same",
  "print-color-adjust: exact": "nothing: it is prefixed",
  ":details-content": "closed folds print closed",
  "content-visibility": "the same",
  "break-after: avoid": "a printed heading may end a page",
  "break-before: avoid": "the same",
};

const { css } = features();

/** Every entry of MDN's data under `group`, by its own name. */
function flattened(group) {
  const inner = Object.entries(group).filter(([name]) => name !== "__compat");
  return inner.flatMap(([name, feature]) => [[name, feature], ...flattened(feature)]);
}

function tooNewIn(sheet) {
  const functions = flattened(css.types);
  const found = [];
  const check = (name, feature) => isTooNew(feature, true) && found.push(name);
  for (const [, property, value] of sheet.matchAll(/^\s*([\w-]+): (.*);$/gm)) {
    check(property, css.properties[property]);
    for (const [word] of value.matchAll(/[a-z][\w-]+/g)) {
      const isKeyword = !isTooNew(css.properties[property], true);
      if (isKeyword) check(`${property}: ${word}`, css.properties[property]?.[word]);
    }
    for (const [, name] of value.matchAll(/([\w-]+)\(/g)) {
      check(`${name}()`, functions.find(([known]) => known === name)?.[1]);
    }
    if (/\(from /.test(value)) found.push("relative colors");
  }
  for (const [head] of sheet.matchAll(/^.*[{,]$/gm)) {
    const rule = head.match(/@([\w-]+)/)?.[1];
    if (rule) check(`@${rule}`, css["at-rules"][rule]);
    for (const [, name] of head.matchAll(rule ? /\(([\w-]+)/g : /:([\w-]+)/g)) {
      if (rule) check(`@${rule} ${name}`, css["at-rules"][rule]?.[name]);
      else check(`:${name}`, css.selectors[name]);
    }
  }
  return [...new Set(found)];
}

test("the check knows new features when it meets them", () => {
  const sheet = "@media (scripting: none) {\na:user-valid {\ncolor: light-dark(red, blue);\n}}";
  assert.deepEqual(tooNewIn(sheet), ["light-dark()", "@media scripting", ":user-valid"]);
});

test("the site's styles need nothing newer than the oldest browsers", () => {
  const options = { absWorkingDir: SITE, bundle: true, write: false, target: TARGET };
  const [{ text }] = buildSync({ ...options, entryPoints: ["styles/tools.css"] }).outputFiles;
  assert.deepEqual(
    tooNewIn(text).filter((name) => !(name in DISPENSABLE)),
    [],
  );
});
