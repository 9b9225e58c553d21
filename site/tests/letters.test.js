import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { toBytes, toLetters } from "../js/one-file/letters.js";

/** @param {number} outputLength */
const noise = (outputLength) =>
  new Uint8Array(createHash("shake128", { outputLength }).update(`${outputLength}`).digest());

test("any bytes come back from valid UTF-16 that holds no markup and no line's end", () => {
  const every = new Uint8Array(Uint16Array.from({ length: 65536 }, (_, at) => at).buffer);
  const runs = [0, 0x3c, 0xd8, 0xdf, 0xff].flatMap((byte) =>
    [1, 2, 3, 7, 50].map((length) => new Uint8Array(length).fill(byte)),
  );
  for (const bytes of [every, ...runs, ...Array.from({ length: 200 }, (_, at) => noise(at + 1))]) {
    const decoder = new TextDecoder("utf-16le", { fatal: true, ignoreBOM: true });
    const letters = decoder.decode(toLetters(bytes));
    assert.doesNotMatch(letters, /[<&\r\n\0]/);
    assert.deepEqual(toBytes(letters, bytes.length), bytes);
  }
});

test("compressed bytes grow by under 1.6%, and a loss is noticed", () => {
  const letters = toLetters(noise(500_000));
  assert.ok(letters.byteLength < 508_000);
  assert.throws(() => toBytes(Buffer.from(letters.buffer).toString("utf16le").slice(9), 500_000));
});
