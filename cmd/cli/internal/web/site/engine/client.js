// Hands jobs to a worker, one at a time. WebAssembly cannot be interrupted, so to stop a job is to
// end its worker; the next job starts another, as it does after a crash.

import { download, fromNode, messageOf } from "./download.js";
import { files } from "./files.js";

/**
 * @typedef {object} Setup
 * @property {WebAssembly.Module} program
 * @property {Record<string, string | undefined>} addresses Those of the module's own files, which a bundler may have moved.
 * @property {string} base Any other file is found from here.
 */

/** @typedef {{ kind: "ask" | "add" | "page", name: string, body: Uint8Array }} Job */
/** @typedef {{ json?: string, error?: string, crash?: string }} Answer */

/**
 * @typedef {object} Thread
 * @property {(message: Setup | Job) => void} post
 * @property {(busy: boolean) => void} hold Keeps Node from exiting only while there is work.
 * @property {() => void} end
 */

/**
 * Downloads and compiles the program of the site in a folder, or else the module's own.
 * @param {URL} [folder]
 * @returns {Promise<Setup>}
 */
export async function compile(folder) {
  const url = folder ? new URL("pounce.wasm", folder) : files["pounce.wasm"];
  const addresses = folder ? {} : Object.fromEntries(Object.entries(files).map(([path, { href }]) => [path, href]));
  const bytes = await download(url);
  try {
    return { program: await WebAssembly.compile(bytes), addresses, base: url.href };
  } catch (error) {
    throw new Error(`${url} is damaged, or this browser is too old for it (${messageOf(error)})`, { cause: error });
  }
}

/**
 * @param {(answer: Answer) => void} hear
 * @returns {Promise<Thread>}
 */
async function startThread(hear) {
  if (typeof Worker === "function") {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = ({ message }) => hear({ crash: message ?? "its scripts could not be downloaded" });
    return { post: (message) => worker.postMessage(message), hold() {}, end: () => worker.terminate() };
  }
  // The flags that Node was started with may not suit a worker.
  const worker = new (await fromNode("worker_threads")).Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
  worker.on("message", hear).on("error", (/** @type {unknown} */ error) => hear({ crash: messageOf(error) }));
  return {
    post: (message) => worker.postMessage(message),
    hold: (busy) => (busy ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  };
}

export class Client {
  #setup;
  /** @type {Thread | null} */
  #thread = null;
  /** @type {(answer: Answer) => void} */
  #hear = () => {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /**
   * The checkpoints that a new worker must be given again.
   * @type {Map<string, Job>}
   */
  #added = new Map();
  #closed = false;

  /** @param {Setup} setup */
  constructor(setup) {
    this.#setup = setup;
  }

  /**
   * Resolves to a job's reply, once those before it are done. A refusal is thrown as an Error.
   * @param {Job} job
   * @param {AbortSignal} [signal]
   * @returns {Promise<unknown>}
   */
  run(job, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const giveUp = () => reject(signal?.reason);
      signal?.addEventListener("abort", giveUp);
      this.#queue = this.#queue
        .then(() => this.#runNow(job, signal))
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener("abort", giveUp));
    });
  }

  close() {
    this.#closed = true;
    this.#stop();
  }

  /** Ends the worker, and with it any job that is under way. */
  #stop() {
    this.#thread?.end();
    this.#thread = null;
    this.#hear({ error: "the engine was stopped" });
  }

  /**
   * @param {Job} job
   * @param {AbortSignal} [signal]
   */
  async #runNow(job, signal) {
    signal?.throwIfAborted();
    if (this.#closed) throw new Error("the engine was closed: load it again");
    const stop = () => this.#stop();
    signal?.addEventListener("abort", stop);
    try {
      if (!this.#thread) await this.#start(signal);
      const reply = await this.#exchange(job);
      if (job.kind === "add") this.#added.set(job.name, job);
      return reply;
    } finally {
      signal?.removeEventListener("abort", stop);
      this.#thread?.hold(false);
    }
  }

  /** @param {AbortSignal} [signal] */
  async #start(signal) {
    const thread = await startThread((answer) => {
      // A worker that was ended may still have an answer on its way.
      if (thread !== this.#thread) return;
      this.#hear(answer);
      if (answer.crash) this.#stop();
    });
    this.#thread = thread;
    thread.post(this.#setup);
    if (signal?.aborted || this.#closed) this.#stop();
    for (const job of this.#added.values()) await this.#exchange(job);
  }

  /**
   * @param {Job} job
   * @returns {Promise<unknown>}
   */
  async #exchange(job) {
    const thread = this.#thread;
    if (!thread) throw new Error("the engine was stopped");
    /** @type {Answer} */
    const { json, error, crash } = await new Promise((resolve) => {
      this.#hear = resolve;
      thread.hold(true);
      thread.post(job);
    });
    if (json === undefined) throw new Error(error ?? `the engine stopped: ${crash}`);
    return JSON.parse(json);
  }
}
