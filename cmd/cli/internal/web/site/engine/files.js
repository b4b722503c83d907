// Where the engine's files are. A bundler copies a file only if it finds its address written out
// in this form, so pounce web adds a line for each policy.

/** @type {Record<string, URL>} */
export const files = {};

files["pounce.wasm"] = new URL("../pounce.wasm", import.meta.url);
