// Holds the game on the table. It changes only to what the server has accepted.

import { ask } from "./api.js";
import { complain, dismiss } from "./notice.js";
import { parseSpec } from "./spec.js";

export const human = { name: "" };

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

// What every new game starts from.
export const fresh = { moves: [], back: 0, paused: false, pauseAfterMove: false, replaying: false, record: null };

export let match = {
  ...fresh,
  game: "",
  seed: 0,
  round: 0,
  // The name of who made each move, since a seat can change hands.
  movers: [],
  // Who was chosen for each seat. Null, or an agent that cannot play it, means the usual opponent.
  wishes: [human, null],
  overlay: false,
  wishedAdvisor: "",
  // The option whose cells are being picked on the board.
  placing: null,
  // The server's replies, and what follows from them.
  start: null,
  position: null,
  players: [],
  advisor: "",
};

const views = [];

// Calls a view with the match after each change.
export const watch = (view) => views.push(view);

let queue = Promise.resolve();
let pending = 0;

// Changes take turns. An edit gets the match as it then is, and returns the fields to change, or
// null for none. The promise says whether the server accepted them.
export function changeQuietly(edit) {
  const main = document.querySelector("main");
  main.ariaBusy = ++pending > 0;
  queue = queue
    .then(() => apply(edit(match)))
    .then(() => true, (error) => (complain(error.message), false))
    .finally(() => (main.ariaBusy = --pending > 0));
  return queue;
}

// A change that the person asked for, which makes the last refusal stale.
export function change(edit) {
  dismiss();
  return changeQuietly(edit);
}

async function apply(changes) {
  if (!changes) return;
  const next = { ...match, ...changes };
  if (!next.start || next.game !== match.game || next.seed !== match.seed) {
    next.start = await ask("start", { game: next.game, seed: next.seed });
    next.game = next.start.game;
  }
  const { game, seed, moves, back, start } = next;
  next.players = next.wishes.map((wish, seat) => (canPlay(start, wish, seat) ? wish : start.opponent));
  const advisors = [next.wishedAdvisor, ...next.players.map((player) => player.name), start.opponent.name];
  next.advisor = [...advisors, ...start.agents.map((agent) => agent.name)].find((name) => offerOf(start, name)?.network) ?? "";
  const chosen = changes.wishes && next.players.map((player) => (isHuman(player) ? null : player));
  next.position = await ask("position", { game, seed, moves, back, chosen, advisor: next.overlay ? next.advisor : "" });
  next.moves = next.position.history.map((played) => played.move);
  match = next;
  for (const view of views) view(match);
}

export const offerOf = (start, name) => start.agents.find((agent) => agent.name === name);

const canPlay = (start, wish, seat) => wish && (isHuman(wish) || offerOf(start, wish.name)?.seats.includes(seat));

export const isHuman = (player) => player.name === human.name;

export const familyOf = (m) => parseSpec(m.game).name;

// How many moves lead to the position on the board.
export const shownMoves = (m) => m.moves.length - m.back;

export const inPlay = (m) => !m.position.winner && !m.record && !m.placing;

export const humanToMove = (m) => inPlay(m) && !m.replaying && isHuman(m.players[m.position.to_move]);

export const agentToMove = (m) => inPlay(m) && m.back === 0 && !isHuman(m.players[m.position.to_move]);

// The changes that make a move from the position on the board, in place of any that followed it.
export const afterMove = (m, move) => ({
  moves: [...m.moves.slice(0, shownMoves(m)), move],
  movers: [...m.movers.slice(0, shownMoves(m)), m.players[m.position.to_move].name],
  back: 0,
});

// The changes that pick an option's cells on the start position, or with null go back to the game.
export const placing = (m, option) => ({ placing: option, back: option ? m.moves.length : 0, replaying: false });

// The changes that open a game of any family with the usual players.
export const opening = (game) => ({ ...fresh, game, seed: newSeed(), placing: null, wishes: [human, null] });
