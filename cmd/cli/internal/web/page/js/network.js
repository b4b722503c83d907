// @ts-check
// Waits out a lost network or server. Once it is back the message goes, and the game goes on.

import { changeQuietly, match } from "./match.js";
import { complain, dismissIf, onComplaint } from "./notice.js";
import { isHuman } from "./seats.js";

const probeMilliseconds = 1500;

/** @param {string} message Only its words tell, since it may have come through the engine. */
const isOutage = (message) => /does not answer|cannot download|could not be downloaded/.test(message);

async function untilReachable() {
  do {
    await new Promise((done) => {
      setTimeout(done, probeMilliseconds);
      ononline = done;
    });
  } while (!(await fetch("icon.svg", { method: "HEAD", cache: "no-store" }).catch(() => null))?.ok);
}

let persisting = false;

/**
 * Tries until it gets through, for what the page cannot open without.
 * @type {<T>(attempt: () => Promise<T>) => Promise<T>}
 */
export async function persist(attempt) {
  for (persisting = true; ; await untilReachable()) {
    try {
      const reply = await attempt();
      persisting = false;
      dismissIf(isOutage);
      return reply;
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      complain(`${message}. ${isOutage(message) ? "The page keeps trying." : "Reload the page to try again."}`);
      if (!isOutage(message)) throw error;
    }
  }
}

let waiting = false;

onComplaint(async (/** @type {string} */ message) => {
  if (waiting || !isOutage(message) || persisting) return;
  waiting = true;
  // A new start fetches a missing policy again. Two agents wait to be resumed.
  do await untilReachable();
  while (!(await changeQuietly((m) => (m.start ? { start: null, paused: m.paused && !m.players.some(isHuman) } : null))) || match.start?.warning);
  waiting = false;
  dismissIf(isOutage);
  // It went before the first game was open.
  if (!match.start) location.reload();
});
