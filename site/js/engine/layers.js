// A layer is many files in one: the length of an index, the index in JSON, then their bytes.

/** Where Python finds the layers' files. */
export const LIBRARY = "/lib/python";

export const EMPTY_LAYER = "\x02\0\0\0[]";

/**
 * For the build, under Node.
 * @param {[string, Uint8Array][]} files
 */
export function packLayer(files) {
  const index = Buffer.from(JSON.stringify(files.map(([name, bytes]) => [name, bytes.length])));
  const length = new Uint8Array(Uint32Array.of(index.length).buffer);
  return Buffer.concat([length, index, ...files.map(([, bytes]) => bytes)]);
}

/**
 * @param {any} FS Emscripten's file system
 * @param {Uint8Array} layer
 */
export function unpackLayer(FS, layer) {
  let end = 4 + new DataView(layer.buffer, layer.byteOffset).getUint32(0, true);
  let folder = "";
  for (const [name, size] of JSON.parse(new TextDecoder().decode(layer.subarray(4, end)))) {
    const path = `${LIBRARY}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== folder) FS.mkdirTree(parent);
    folder = parent;
    FS.writeFile(path, layer.subarray(end, end + size), { canOwn: true });
    end += size;
  }
}
