// Makes the moves that the person does not: an agent's, a roll, and the next of a replay.

import { ask } from "./api.js";
import { nextRoll } from "./dice.js";
import { afterMove, agentToMove, changeQuietly, watch } from "./match.js";
import { complain } from "./notice.js";
import { isHuman } from "./seats.js";

// The least milliseconds for which a position stays on the board.
const replyPace = 250;
const watchPace = 650;

const halted = { paused: true, pauseAfterMove: false, replaying: false };

const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

// The task under way. A change that leaves its key alone, such as the overlay's, does not restart it.
let task = { key: "", stop: new AbortController() };

const request = (m) => ({ game: m.game, seed: m.seed, round: m.round, moves: m.moves, agent: m.players[m.position.to_move] });

function keyOf(m) {
  if (m.replaying) return JSON.stringify([m.game, m.moves, m.back]);
  return agentToMove(m) && !m.paused ? JSON.stringify(request(m)) : "";
}

async function nextOfReplay(m) {
  await wait(watchPace);
  return { back: m.back - 1, replaying: m.back > 1 };
}

async function agentsMove(m, signal) {
  const pace = m.players.some(isHuman) ? replyPace : watchPace;
  // A roll stays in view for longer, to be read before the move that answers it.
  const rolled = m.position.history.at(-1)?.roll;
  const [reply] = await Promise.all([m.position.rolls ? nextRoll(m) : ask("move", request(m), signal), wait(rolled ? watchPace : pace)]);
  return { ...afterMove(m, reply.move), paused: m.pauseAfterMove, pauseAfterMove: false };
}

async function carryOn(m) {
  const key = keyOf(m);
  if (key === task.key) return;
  // The server stops a search whose request is dropped.
  task.stop.abort();
  task = { key, stop: new AbortController() };
  if (!key) return;
  const { signal } = task.stop;
  let changes = halted;
  try {
    changes = await (m.replaying ? nextOfReplay(m) : agentsMove(m, signal));
  } catch (error) {
    if (!signal.aborted) complain(error.message);
  }
  if (await changeQuietly(() => (signal.aborted ? null : changes))) return;
  // If the server is gone, so that even this fails, the next change takes up the task again.
  task.key = "";
  await changeQuietly(() => halted);
}

watch(carryOn);
