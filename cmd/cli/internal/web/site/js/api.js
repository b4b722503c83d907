// Takes the place of the server's api.js in a static site: workers answer in place of pounce serve.

import { Client, compile } from "../engine/client.js";

/**
 * Each kind of search has a worker of its own, so that none holds up the board or another.
 * @type {Record<string, string | undefined>}
 */
const lanes = { move: "move", hint: "analysis", review: "analysis", puzzle: "puzzle", outlook: "outlook" };

/** @type {Map<string, Client>} */
const clients = new Map();

/** @type {ReturnType<typeof compile> | null} */
let setup = null;

/**
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
export async function ask(name, request = {}, signal = undefined) {
  if (name === "runs") return { runs: [], view: "" };
  // A download that failed is begun again by the next request.
  setup ??= compile(new URL("../", import.meta.url)).catch((error) => {
    setup = null;
    throw error;
  });
  const [lane, ready] = [lanes[name] ?? "board", await setup];
  const client = clients.get(lane) ?? new Client(ready);
  clients.set(lane, client);
  const body = request instanceof Blob ? new Uint8Array(await request.arrayBuffer()) : new TextEncoder().encode(JSON.stringify(request));
  return client.run({ kind: "page", name, body }, signal);
}
