// Makes site/built/: all that a site needs from Node, so that building one needs only Python.

import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { TARGET } from "./browsers.js";
import { bundleCells } from "./cells.js";
import { packEncoderRuntime } from "./encoder.js";
import { SITE } from "./files.js";
import { notices } from "./notices.js";
import { makeRuntime } from "./runtime.js";

// Node would print the line that threw, and in Pyodide that line is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error.message ?? error);
  process.exit(1);
});

const out = join(SITE, "built");
const modules = join(SITE, "node_modules");
const { info } = JSON.parse(readFileSync(join(modules, "pyodide/pyodide-lock.json"), "utf8"));
const common = { absWorkingDir: SITE, bundle: true, minify: true, target: TARGET, outdir: out };
/** @type {import("esbuild").BuildOptions} */
const forWorkers = {
  ...common,
  format: "esm",
  external: ["node:*", "ws", "fs", "path"],
  define: { LOCK_INFO: JSON.stringify(info) },
  logLevel: "error",
};

rmSync(out, { recursive: true, force: true });
mkdirSync(join(out, "runtime"), { recursive: true });

const [pythonNotices] = await Promise.all([
  makeRuntime(join(out, "runtime")),
  // A classic script, because a page opened from file:// cannot import modules.
  build({ ...common, entryPoints: ["js/page.js", "js/tools.js"], format: "iife" }),
  build({ ...common, entryPoints: ["js/one-file/opener.js"], format: "iife" }),
  build({ ...common, entryPoints: { "notebook/frame": "js/notebook/frame.js" }, format: "iife" }),
  build({ ...common, entryPoints: { "notebook/widget": "js/notebook/widget.js" }, format: "esm" }),
  build({ ...common, entryPoints: ["styles/site.css", "styles/tools.css"] }),
  build({ ...forWorkers, entryPoints: ["js/engine/worker.js", "js/engine/pyodide.js"] }),
  build({ ...forWorkers, entryPoints: { "encoder/script": "js/encoder/worker.js" } }),
  packEncoderRuntime(join(out, "encoder")),
  bundleCells(forWorkers),
]);

const font = "@fontsource-variable/source-serif-4/files/source-serif-4-latin-wght-normal.woff2";
cpSync(join(modules, font), join(out, "serif.woff2"));
cpSync(join(modules, "plotly.js-basic-dist-min/plotly-basic.min.js"), join(out, "plotly.js"));
writeFileSync(join(out, "notices.txt"), notices(pythonNotices));
