// What the model has said on this page. A saved file has no model, but has this for its own texts.

import { gunzip, toBase64 } from "../blobs.js";
import { bytesOf } from "../dom.js";
import { modelOf } from "./model.js";

const SAVED = "encoder/transcript";
/** Past these, the oldest are forgotten. */
const [MOST_TEXTS, MOST_NUMBERS] = [2000, 4_000_000];

/** @type {Map<string, number[]>} */
const tokensOf = new Map();
/** By tokens, joined. @type {Map<string, Float32Array<ArrayBuffer>>} */
const statesOf = new Map();
let numbers = 0;
/** @type {Promise<void> | undefined} */
let reading;

/**
 * @param {Site} site
 * @param {EncoderQuestion} question
 * @returns {Promise<EncoderReply>}
 */
export async function askModel(site, question) {
  if (SAVED in site.files) {
    reading ??= read(site.files[SAVED][0]);
    return reading.then(() => replay(question));
  }
  const reply = await modelOf(site).answer(question);
  note(question, reply);
  return reply;
}

/**
 * @param {EncoderQuestion} question
 * @param {EncoderReply} reply
 */
function note(question, reply) {
  if ("texts" in question && "tokens" in reply) {
    /** @type {number[][]} */
    const split = JSON.parse(reply.tokens) ?? [];
    for (const [index, tokens] of split.entries()) tokensOf.set(question.texts[index], tokens);
  } else if ("batch" in question && "states" in reply) {
    const size = reply.states.length / question.batch.length;
    for (const [index, tokens] of question.batch.entries()) {
      if (!statesOf.has(tokens.join())) numbers += size;
      statesOf.set(tokens.join(), reply.states.slice(index * size, (index + 1) * size));
    }
  }
  for (const text of tokensOf.keys()) {
    if (tokensOf.size <= MOST_TEXTS) break;
    tokensOf.delete(text);
  }
  for (const [tokens, states] of statesOf) {
    if (numbers <= MOST_NUMBERS) break;
    numbers -= states.length;
    statesOf.delete(tokens);
  }
}

/** @param {string} text */
const plain = (text) => text.toLowerCase().replace(/\s+/g, " ");

/**
 * Of only the texts that stand in a figure's settings, for the reader may have typed others.
 * @param {string[]} settings
 * @returns {Promise<string>} "" if there are none
 */
export async function transcriptOf(settings) {
  const shown = settings.map(plain);
  const texts = [...tokensOf].filter(([text]) => shown.some((all) => all.includes(plain(text))));
  // A text that was cut has kept only its start, and its last token.
  const starts = (/** @type {string} */ key) =>
    texts.some(([, tokens]) => tokens.join().startsWith(key.replace(/\d+$/, "")));
  const states = [];
  for (const [key, rows] of [...statesOf]) {
    if (starts(key)) states.push([key, await toBase64(new Blob([rows]))]);
  }
  return texts.length ? JSON.stringify({ texts, states }) : "";
}

/** @param {string} url */
async function read(url) {
  const content = await gunzip(await (await fetch(url)).blob());
  const { texts, states } = JSON.parse(await content.text());
  for (const [text, tokens] of texts) tokensOf.set(text, tokens);
  for (const [key, rows] of states) statesOf.set(key, new Float32Array(bytesOf(rows).buffer));
}

/** @param {EncoderQuestion} question */
async function replay(question) {
  if ("texts" in question) {
    const split = question.texts.map((text) => tokensOf.get(text));
    return { tokens: JSON.stringify(split.includes(undefined) ? null : split) };
  }
  const rows = question.batch.map((tokens) => statesOf.get(tokens.join()));
  if (!rows.every((row) => row !== undefined)) return { failure: "it is not in this file" };
  return { states: new Float32Array(await new Blob(rows).arrayBuffer()) };
}
