// Packs ONNX Runtime's WebAssembly, which runs the sentence model.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { cached, SITE } from "./files.js";

const WASM = join(SITE, "node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm");

/** @param {string} out */
export async function packEncoderRuntime(out) {
  const bytes = readFileSync(WASM);
  // On another thread, while this one compiles Python.
  const gzipped = await cached("encoder", [bytes], () => promisify(gzip)(bytes));
  mkdirSync(out, { recursive: true });
  writeFileSync(join(out, "wasm"), gzipped);
}
