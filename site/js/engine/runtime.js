// Starts Pyodide from the site's own trimmed files.

import { LIBRARY, unpackLayer } from "./layers.js";

/** Pyodide wants its standard library as a zip file; ours is in the core layer. */
const EMPTY_ZIP = "PK\x05\x06".padEnd(22, "\0");

/**
 * Files are gzipped by the build and named .bin, so no host's types or compression matter.
 * @param {Response} response
 */
function gunzip(response) {
  const stream = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "content-type": "application/wasm" } });
}

/**
 * @param {import("./downloads.js").Downloads} downloads
 * @param {import("../encoder/line.js").EncoderLine} [encoder]
 */
export async function startPython(downloads, encoder) {
  const wasm = downloads.stream("runtime/wasm").then(gunzip).then(WebAssembly.compileStreaming);
  const core = downloads.stream("runtime/core").then((response) => gunzip(response).arrayBuffer());

  // Pyodide fetches its WebAssembly by a fixed name, and on failure waits forever.
  // So the module is compiled here, where a failure is seen, and handed over.
  const parts = Promise.all([wasm, core, downloads.script()]);
  const [module, layer, { loadPyodide, createPyodideModule, startProducts }] = await parts.catch(
    (error) => Promise.reject(downloads.failure ?? error),
  );
  const nativeFetch = fetch;
  globalThis.fetch = async (url) =>
    new Response(url.toString().endsWith(".zip") ? EMPTY_ZIP : null);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });

  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: "unused:/",
    env: { PYTHONPATH: LIBRARY },
    lockFileContents: JSON.stringify({ info: LOCK_INFO, packages: {} }),
    fsInit: async (FS) => unpackLayer(FS, new Uint8Array(layer)),
  });
  globalThis.fetch = nativeFetch;
  // Where base/shipped.py gets the site's files, gzipped, and numerics/products.py its kernel.
  const memory = () => /** @type {any} */ (pyodide)._module.HEAPU8.buffer;
  const products = startProducts.bind(null, memory);
  pyodide.registerJsModule("highdims_site", { fetch: downloads.now, products, encoder });
  const unpack = (/** @type {any} */ bytes) => unpackLayer(pyodide.FS, bytes);
  pyodide.pyimport("highdims.worker").start(unpack);
  return pyodide;
}
