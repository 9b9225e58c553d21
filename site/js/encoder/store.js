// Keeps the model's files on the device, for every page of this host. A browser's own cache would
// drop them, and cannot be asked what it holds without downloading what it does not.
//
// A sandboxed frame has no storage, and a full disk takes nothing. Then this just stays empty.

const FILES = "files";

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} act
 * @returns {Promise<T | undefined>}
 */
function withStore(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("highdims-encoder");
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    opening.onerror = reject;
    opening.onsuccess = () => resolve(opening.result);
  })
    .then((/** @type {IDBDatabase} */ database) => {
      const transaction = database.transaction(FILES, mode);
      const request = act(transaction.objectStore(FILES));
      database.close();
      return new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = reject;
      });
    })
    .catch(() => undefined);
}

const keptAddresses = async () =>
  /** @type {string[]} */ ((await withStore("readonly", (store) => store.getAllKeys())) ?? []);

/** A file is named by its content, so another site's copy will do. @param {string} url */
export async function keptAs(url) {
  const name = url.slice(url.lastIndexOf("/"));
  return (await keptAddresses()).find((kept) => kept.endsWith(name));
}

/**
 * @param {string} url
 * @returns {Promise<ArrayBuffer | undefined>}
 */
export async function recall(url) {
  const key = await keptAs(url);
  return key ? withStore("readonly", (store) => store.get(key)) : undefined;
}

/**
 * It takes the place of this site's earlier versions.
 * @param {string} url
 * @param {ArrayBuffer} bytes
 */
export function keep(url, bytes) {
  const stem = url.replace(/\w+\.bin$/, "");
  return withStore("readwrite", (store) => {
    store.delete(IDBKeyRange.bound(stem, `${stem}\uffff`));
    return store.put(bytes, url);
  });
}
