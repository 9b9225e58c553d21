// Bytes as letters of UTF-16, which grow by 1.5%. In base 64 they would grow by a third, and Python
// and the words would not fit in a file that can be mailed.
//
// Each 16 bits are a letter. Those that would be half of a surrogate pair take 9 more bits to make
// a whole one, and those that HTML could take for markup or a line's end are escaped.

const [HIGH, LOW] = [0xd800, 0xdc00];
const [ESCAPE, LEAST, SHIFT] = [0x21, 0x40, 0x100];

/** @param {Uint8Array} bytes */
export function toLetters(bytes) {
  const letters = new Uint16Array(bytes.length + 4);
  let [count, at, held, bits] = [0, 0, 0, 0];
  /** @param {number} size */
  function take(size) {
    for (; bits < size; bits += 8) held = (held << 8) | (bytes[at++] ?? 0);
    bits -= size;
    return (held >> bits) & ((1 << size) - 1);
  }
  while (8 * at - bits < 8 * bytes.length) {
    const value = take(16);
    if (value < LEAST) {
      letters[count++] = ESCAPE;
      letters[count++] = value + SHIFT;
    } else if (value >> 11 === HIGH >> 11) {
      const both = ((value - HIGH) << 9) | take(9);
      letters[count++] = HIGH + (both >> 10);
      letters[count++] = LOW + (both & 0x3ff);
    } else letters[count++] = value;
  }
  return letters.slice(0, count);
}

/**
 * @param {string} letters
 * @param {number} length of the bytes
 */
export function toBytes(letters, length) {
  const bytes = new Uint8Array(length);
  let [count, held, bits] = [0, 0, 0];
  /**
   * @param {number} value
   * @param {number} size
   */
  function put(value, size) {
    held = (held << size) | value;
    for (bits += size; bits >= 8; bits -= 8) bytes[count++] = held >> (bits - 8);
  }
  for (let at = 0; at < letters.length; at++) {
    const letter = letters.charCodeAt(at);
    if (letter === ESCAPE) put(letters.charCodeAt(++at) - SHIFT, 16);
    else if (letter >> 10 === HIGH >> 10) {
      const both = ((letter - HIGH) << 10) | (letters.charCodeAt(++at) - LOW);
      put(HIGH + (both >> 9), 16);
      put(both & 0x1ff, 9);
    } else put(letter, 16);
  }
  if (count < length) throw new Error("letters are missing");
  return bytes;
}
