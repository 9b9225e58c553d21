// Bytes, in their several forms.

/**
 * @param {Blob} blob
 * @param {CompressionStream | DecompressionStream} stream
 */
const through = (blob, stream) => new Response(blob.stream().pipeThrough(stream)).blob();

/** @param {BlobPart} content */
export const gzip = (content) => through(new Blob([content]), new CompressionStream("gzip"));

/** @param {BlobPart} content */
export const gunzip = (content) => through(new Blob([content]), new DecompressionStream("gzip"));

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export const dataUrl = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/** @param {Blob} blob */
export const toBase64 = async (blob) => (await dataUrl(blob)).replace(/^.*,/, "");
