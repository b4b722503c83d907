// Pounce for a page or for Node. pounce.d.ts documents it.

import { Client, compile } from "./engine/client.js";
import { messageOf } from "./engine/download.js";
import { files } from "./engine/files.js";

/** @import * as types from "./pounce.d.ts" */

const mostCheckpointBytes = 256 << 20;

/** @param {ArrayBuffer | ArrayBufferView} bytes */
function copyOf(bytes) {
  if (bytes?.byteLength > mostCheckpointBytes) throw new Error(`the checkpoint is larger than the limit of ${mostCheckpointBytes >> 20} MiB`);
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength).slice();
  if (bytes?.byteLength !== undefined) return new Uint8Array(bytes).slice();
  throw new TypeError("a checkpoint is given as its bytes, in a Uint8Array or an ArrayBuffer");
}

/** @type {typeof types.load} */
export async function load({ base } = {}) {
  const here = globalThis.document?.baseURI ?? files["pounce.wasm"];
  const client = new Client(await compile(base === undefined ? undefined : new URL(String(base).replace(/\/?$/, "/"), here)));
  return {
    async ask(request, { signal } = {}) {
      try {
        if (typeof request !== "object" || request === null || Array.isArray(request)) {
          return { error: 'a request is an object, such as { game: "dots", moves: [] }' };
        }
        const { agent = "pretrained", ...rest } = request;
        const body = new TextEncoder().encode(JSON.stringify(rest));
        return /** @type {types.Reply} */ (await client.run({ kind: "ask", name: String(agent), body }, signal));
      } catch (error) {
        signal?.throwIfAborted();
        return { error: messageOf(error) };
      }
    },
    async add(name, bytes) {
      await client.run({ kind: "add", name: String(name), body: copyOf(bytes) });
    },
    close: () => client.close(),
  };
}
