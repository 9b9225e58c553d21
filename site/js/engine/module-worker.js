/** Start one of the site's scripts as a worker. @param {string} script */
export function moduleWorker(script) {
  // A sandboxed frame has no origin, so no script of the site counts as its own.
  const source = encodeURIComponent(`import ${JSON.stringify(script)}`);
  const url = origin === "null" ? `data:text/javascript,${source}` : script;
  return new Worker(url, { type: "module" });
}
