// A user's code, which the type checker holds to pounce.d.ts.

import { load, type Reply } from "../site/pounce.js";

const pounce = await load({ base: new URL("http://localhost/pounce/") });
await pounce.add("mine", new Uint8Array(0));
const reply: Reply = await pounce.ask({ agent: "mine:level=3", game: "dots", moves: ["a1-b1"] }, { signal: AbortSignal.timeout(100) });
export const visits: number | undefined = reply.candidates?.[0].visits;
export const odds: number | undefined = reply.rolls?.[0].probability;

// @ts-expect-error A request needs a game.
await pounce.ask({ moves: [] });
// @ts-expect-error A checkpoint is bytes, and not a path.
await pounce.add("mine", "best.safetensors");
