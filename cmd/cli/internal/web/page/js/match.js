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
  // Who was chosen for each seat. Null asks for the usual opponent, who then keeps the seat.
  wishes: [human, null],
  // The wishes that a puzzle took the place of, which the next new game brings back.
  ownWishes: null,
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

// These need nothing of the server, so a game can be paused while that is gone.
const localFields = ["paused", "pauseAfterMove", "replaying"];

async function apply(changes) {
  if (!changes) return;
  const next = { ...match, ...(changes.wishes && { ownWishes: null }), ...changes };
  if (!Object.keys(changes).every((field) => localFields.includes(field))) await consult(next, Boolean(changes.wishes));
  match = next;
  for (const view of views) view(match);
}

// Fills in what the server says of a match.
async function consult(next, wishesAreNew) {
  if (!next.start || next.game !== match.game || next.seed !== match.seed) {
    next.start = await ask("start", { game: next.game, seed: next.seed });
    next.game = next.start.game;
  }
  const { game, seed, moves, back, start } = next;
  const wishes = seatOpponent(start, next.wishes);
  next.wishes = next.players = wishes.map((wish, seat) => (canPlay(start, wish, seat) ? wish : standIn(start, wish, seat)));
  const seated = next.record ? [next.record.agent, next.record.opponent] : next.players.map((player) => player.name);
  const advisors = [next.wishedAdvisor, ...seated, start.opponent.name, ...start.agents.map((agent) => agent.name)];
  next.advisor = advisors.find((name) => canAdvise(offerOf(start, name))) ?? "";
  const chosen = wishesAreNew ? next.players.map((player) => (isHuman(player) ? null : player)) : undefined;
  next.position = await ask("position", { game, seed, moves, back, chosen, advisor: next.overlay ? next.advisor : "" });
  next.moves = next.position.history.map((played) => played.move);
  const news = wishes.flatMap((wish, seat) => (wish && wish !== next.players[seat] ? [unseated(start, wish, seat, next.players[seat])] : []));
  if (start.warning && start !== match.start) news.unshift(`${start.warning}.`);
  if (news.length === 0) return;
  complain(news.join(" "));
  next.paused ||= moves.length > 0;
}

// Wishes for a game against an agent whose seat is still open.
export const against = (name) => [human, { name, anySeat: true }];

// The person starts, unless the opponent has trained the first seat alone.
function seatOpponent(start, wishes) {
  if (wishes[1] && !wishes[1].anySeat) return wishes;
  const opponent = wishes[1] && { name: wishes[1].name };
  return offerOf(start, (opponent ?? start.opponent).name)?.starts ? [opponent, wishes[0]] : [wishes[0], opponent];
}

// Another checkpoint of the same run, or else the usual opponent.
function standIn(start, wish, seat) {
  const run = wish && offerOf(start, wish.name)?.run;
  const other = run && start.agents.find((agent) => agent.run === run && agent.seats.includes(seat));
  return other ? { name: other.name } : start.opponent;
}

function unseated(start, { name }, seat, player) {
  const offer = offerOf(start, name);
  const reason = offer?.damaged ? "is damaged" : offer ? "cannot play this board" : "is no longer there";
  return `${name} ${reason}, so ${player.name} now plays ${start.seats[seat]}.`;
}

export const canAdvise = (offer) => offer?.network || offer?.table;

export const offerOf = (start, name) => start.agents.find((agent) => agent.name === name);

export const canPlay = (start, wish, seat) => wish && (isHuman(wish) || offerOf(start, wish.name)?.seats.includes(seat));

export const isHuman = (player) => player.name === human.name;

export const familyOf = (m) => parseSpec(m.game).name;

// How many moves lead to the position on the board.
export const shownMoves = (m) => m.moves.length - m.back;

export const inPlay = (m) => !m.position.winner && !m.record && !m.placing;

// Chance is one more agent, which moves while a roll is due.
const humansTurn = (m) => !m.position.rolls && isHuman(m.players[m.position.to_move]);

export const humanToMove = (m) => inPlay(m) && !m.replaying && humansTurn(m);

export const agentToMove = (m) => inPlay(m) && m.back === 0 && !humansTurn(m);

// The changes that make a move, or a roll, from the position on the board, in place of any that followed it.
export const afterMove = (m, move) => ({
  moves: [...m.moves.slice(0, shownMoves(m)), move],
  movers: [...m.movers.slice(0, shownMoves(m)), m.players[m.position.to_move].name],
  back: 0,
});

// The changes that pick an option's cells on the start position, or with null go back to the game.
export const placing = (m, option) => ({ placing: option, back: option ? m.moves.length : 0, replaying: false });

// The boards that the page's own policies were trained on. The first is shown first.
export const firstBoards = JSON.parse(document.body.dataset.firstBoards);

export const firstBoardOf = (family) => firstBoards.find((board) => parseSpec(board).name === family) ?? family;

// The changes that open a game of any family with the usual players.
export const opening = (game) => ({ ...fresh, game, seed: newSeed(), placing: null, wishes: [human, null] });
