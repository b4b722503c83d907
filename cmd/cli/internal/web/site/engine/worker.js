// Runs the Go program in a thread of its own. The first message is the compiled program, and each
// later one a job, which gets one answer. Package browser is the other side of pounceHost.

import "./wasm_exec.js";
import { download, fromNode, messageOf } from "./download.js";

/** @import { Answer, Job, Setup } from "./client.js" */

/**
 * What wasm_exec.js and this file add to the globals.
 * @typedef {object} Globals
 * @property {new () => { importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void> }} Go
 * @property {object} pounceHost
 */
const globals = /** @type {Globals} */ (/** @type {unknown} */ (globalThis));

/** @param {MessagePort} port */
async function run(port) {
  /** @type {ReadableStreamDefaultReader<Setup | Job>} */
  const inbox = new ReadableStream({
    start(queue) {
      port.onmessage = ({ data }) => queue.enqueue(data);
    },
  }).getReader();
  const next = async () => (await inbox.read()).value;
  /** @param {Answer} answer */
  const send = (answer) => port.postMessage(answer);

  try {
    const { program, addresses, base } = /** @type {Setup} */ (await next());
    const go = new globals.Go();
    const instance = await WebAssembly.instantiate(program, go.importObject);
    globals.pounceHost = {
      memory: instance.exports.mem,
      next,
      download: (/** @type {string} */ path) => download(new URL(addresses[path] ?? path, base)),
      reply: (/** @type {string} */ json) => send({ json }),
      refuse: (/** @type {string} */ error) => send({ error }),
    };
    await go.run(instance);
    send({ crash: "it ran out of memory or met a fault, which the console shows" });
  } catch (error) {
    send({ crash: messageOf(error) });
  }
}

// Vite bundles a worker as a plain script, which cannot await at its top.
if ("postMessage" in globalThis) void run(/** @type {MessagePort} */ (/** @type {unknown} */ (globalThis)));
else void fromNode("worker_threads").then(({ parentPort }) => run(parentPort));
