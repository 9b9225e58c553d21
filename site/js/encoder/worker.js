// A worker that splits texts into tokens and runs the network. All else is Python's (text/).

import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";

/** @param {ArrayBuffer} bytes */
const gunzipped = (bytes) =>
  new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));

/** @param {ModelFiles} files */
async function start(files) {
  const [wasm, network, vocabulary] = await Promise.all([
    gunzipped(files.wasm).arrayBuffer(),
    gunzipped(files.network).arrayBuffer(),
    gunzipped(files.tokenizer).json(),
  ]);
  // Threads need headers that a static host does not send, so each core gets a worker instead.
  Object.assign(env.wasm, { wasmBinary: wasm, numThreads: 1 });
  const session = await InferenceSession.create(network, { logSeverityLevel: 3 });
  const tokenizer = new Tokenizer(vocabulary, {});

  /** @param {number[][]} batch */
  async function run(batch) {
    const ids = BigInt64Array.from(batch.flat(), BigInt);
    /** @type {Record<string, BigInt64Array>} */
    const given = {
      input_ids: ids,
      attention_mask: ids.map(() => 1n),
      token_type_ids: ids.map(() => 0n),
    };
    const shape = [batch.length, batch[0].length];
    const inputs = session.inputNames.map((name) => [name, new Tensor(given[name], shape)]);
    const [name] = session.outputNames;
    const outputs = await session.run(Object.fromEntries(inputs), [name]);
    return /** @type {Float32Array} */ (outputs[name].data);
  }

  /** @param {EncoderQuestion} question */
  return async (question) => {
    if ("batch" in question) {
      const states = await run(question.batch);
      return postMessage({ states }, { transfer: [states.buffer] });
    }
    const tokens = question.texts.map((text) => tokenizer.encode(text).ids);
    postMessage({ tokens: JSON.stringify(tokens) });
  };
}

/** @type {((question: EncoderQuestion) => Promise<void>) | undefined} */
let answer;

/** @param {any} data the files at first, and then questions */
async function reply(data) {
  try {
    if (answer) return await answer(data);
    answer = await start(data);
    postMessage({});
  } catch (error) {
    postMessage({ failure: String(/** @type {Error} */ (error).message ?? error) });
  }
}

// Each message gets one reply, in their order.
let done = Promise.resolve();
self.onmessage = ({ data }) => {
  done = done.then(() => reply(data));
};
