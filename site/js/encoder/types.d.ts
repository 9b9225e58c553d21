/** Texts to split into tokens, or texts of equally many tokens to run through the network. */
type EncoderQuestion = { texts: string[] } | { batch: number[][] };

/** `tokens` is JSON, and "null" if the model is not there. */
type EncoderReply = { tokens: string } | { states: Float32Array } | { failure: string };

/** The model and its runtime, each gzipped. */
type ModelFiles = Record<"wasm" | "network" | "tokenizer", ArrayBuffer>;
