// Runs the Go program in a thread of its own. The first message is the compiled program, and each
// later one a job, which gets one answer. Package browser is the other side of pounceHost.

import "./wasm_exec.js";
import { download, messageOf } from "./download.js";

/** @import { Answer, Job, Setup } from "./client.js" */

/**
 * What wasm_exec.js and this file add to the globals.
 * @typedef {object} Globals
 * @property {new () => { importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void> }} Go
 * @property {object} pounceHost
 */
const globals = /** @type {Globals} */ (/** @type {unknown} */ (globalThis));

const nodeThreads = "node:worker_threads";

/** @type {MessagePort} */
const port = "postMessage" in globalThis ? globalThis : (await import(nodeThreads)).parentPort;

/** @type {ReadableStreamDefaultReader<Setup | Job>} */
const inbox = new ReadableStream({
  start(queue) {
    port.onmessage = ({ data }) => queue.enqueue(data);
  },
}).getReader();

const next = async () => (await inbox.read()).value;

/** @param {Answer} answer */
const send = (answer) => port.postMessage(answer);

async function run() {
  const { program, base } = /** @type {Setup} */ (await next());
  const go = new globals.Go();
  const instance = await WebAssembly.instantiate(program, go.importObject);
  globals.pounceHost = {
    memory: instance.exports.mem,
    next,
    download: (/** @type {string} */ path) => download(new URL(path, base)),
    reply: (/** @type {string} */ json) => send({ json }),
    refuse: (/** @type {string} */ error) => send({ error }),
  };
  await go.run(instance);
  return "it ran out of memory or met a fault, which the console shows";
}

void run().catch(messageOf).then((crash) => send({ crash }));
