// @ts-check
// The one home of what is on the board and who plays it. Every other script asks for a change here, and
// is shown the result: the board, the panels, the address and the shelf are all views of the match.
// It changes only to what the server has accepted.

import { ask } from "./api.js";
import { byId } from "./dom.js";
import { complain, dismiss } from "./notice.js";
import { against, canAdvise, human, isHuman, offerOf, playerOf, recordedOffer, seated, standIns } from "./seats.js";
import { parseSpec } from "./spec.js";

/**
 * @import { Player, Start, Wish } from "./seats.js"
 * @typedef {{ move: string, seat: number, roll?: string }} Played
 * @typedef {{ history: Played[], to_move: number, winner: string, final_winner: string, rolls?: object[] }} Position
 * @typedef {{ agent: string, opponent: string, seat: string, winner: string }} Recorded
 *
 * @typedef {object} Puzzle
 * @property {string} level
 * @property {number} seat
 * @property {string[]} moves They lead from the start to the puzzle.
 * @property {number} winning How many of its legal first moves win.
 * @property {number} legal
 * @property {Wish[]} before The players who come back after it.
 *
 * @typedef {object} Saved All that is needed to put a game back on the board.
 * @property {string} game
 * @property {number} seed It draws the start.
 * @property {number} round It varies the agents' luck between games from one start.
 * @property {string[]} moves
 * @property {string[]} movers Who made each move, since a seat can change hands.
 * @property {number} back How many moves before the last the board stands.
 * @property {Wish[]} wishes
 * @property {string[]} rolled The game's rolls, with those that were taken back.
 * @property {Puzzle | null} puzzle
 * @property {Recorded | null} record
 * @property {boolean} paused
 *
 * @typedef {object} Passing
 * @property {boolean} pauseAfterMove
 * @property {boolean} replaying
 * @property {boolean} overlay
 * @property {string} wishedAdvisor
 * @property {object | null} placing The option whose cells are being picked on the board.
 * @property {number} edits How many cells have been picked, with no other change between.
 *
 * @typedef {Saved & Passing & { start: Start, position: Position, players: Player[], advisor: string, news: string }} Match
 * @typedef {Partial<Saved & Passing> & { start?: null }} Changes With a start of null, the server is asked again who can play.
 * @typedef {(m: Match) => Changes | null} Edit
 */

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** @type {Changes} What every new line of play starts from. */
export const fresh = { moves: [], movers: [], back: 0, paused: false, pauseAfterMove: false, replaying: false, record: null };

/** @type {(game: string) => Changes} Opens a game of any family, against an easy opponent. */
export const opening = (game) => ({
  ...fresh, game, seed: newSeed(), round: 0, rolled: [], puzzle: null, placing: null, wishedAdvisor: "", wishes: against({ difficulty: "easy" }),
});

/** @type {(m: Match) => Changes} */
export const newGame = () => ({ ...fresh, placing: null, seed: newSeed() });

/** @type {(m: Match) => Changes} Begins again from the same start, or the same puzzle. */
export function rematch(m) {
  const moves = m.puzzle?.moves ?? [];
  return { ...fresh, placing: null, round: m.round + 1, moves, movers: m.movers.slice(0, moves.length) };
}

/** @type {(m: Match) => Saved} Two agents will wait to be resumed. */
export function saved(m) {
  const { game, seed, round, moves, movers, wishes, rolled, puzzle, record } = m;
  return { game, seed, round, moves, movers, wishes, rolled, puzzle, record, back: m.placing ? 0 : m.back, paused: m.paused || !wishes.some(isHuman) };
}

/** @type {(kept: Changes & { game: string }) => Changes} */
export const restoring = (kept) => ({ ...opening(kept.game), ...kept });

// No view sees it until the first game has been opened.
export let match = /** @type {Match} */ ({ overlay: false, news: "" });

/** @type {((m: Match) => void)[]} */
const views = [];

/** @param {(m: Match) => void} view It is called after each change. */
export const watch = (view) => views.push(view);

let queue = Promise.resolve(true);
let pending = 0;

/**
 * Changes take turns. An edit gets the match as it then is, and returns the fields to change, or
 * null for none. The promise says whether the server accepted them.
 * @param {Edit} edit
 */
export function changeQuietly(edit) {
  byId("main").ariaBusy = String(++pending > 0);
  queue = queue
    .then(() => apply(edit(match)))
    .then(() => true, (error) => (complain(error.message), false))
    .finally(() => (byId("main").ariaBusy = String(--pending > 0)));
  return queue;
}

/**
 * A change that the person asked for, which makes the last refusal stale.
 * @param {Edit} edit
 */
export function change(edit) {
  dismiss();
  return changeQuietly(edit);
}

// These need nothing of the server, so a game can be paused while that is gone.
const localFields = ["paused", "pauseAfterMove", "replaying"];

/** @type {(moves: string[], first: string[]) => boolean} */
export const beginsWith = (moves, first) => first.every((move, i) => move === moves[i]);

/** @param {Changes | null} changes */
async function apply(changes) {
  if (!changes) return;
  const next = /** @type {Match} */ ({ ...match, edits: 0, ...changes });
  const moved = next.game !== match.game || next.seed !== match.seed;
  if (!changes.rolled && (moved || next.round !== match.round)) next.rolled = [];
  // What a puzzle claims holds for its position and its players alone.
  if (next.puzzle && !changes.puzzle && (moved || changes.wishes || !beginsWith(next.moves, next.puzzle.moves))) {
    [next.wishes, next.puzzle] = [changes.wishes ?? next.puzzle.before, null];
  }
  if (!next.start || moved) next.start = await ask("start", { game: next.game, seed: next.seed });
  if (!Object.keys(changes).every((field) => localFields.includes(field))) await consult(next, Boolean(changes.wishes));
  match = next;
  for (const view of views) view(match);
}

/**
 * Fills in what the server says of a match, and what follows from that.
 * @param {Match} next
 * @param {boolean} wishesAreNew
 */
async function consult(next, wishesAreNew) {
  const { seed, moves, back, start } = next;
  next.game = start.game;
  next.wishes = seated(start, next.wishes);
  next.players = next.wishes.map((wish, seat) => playerOf(start, wish, seat));
  const line = { game: next.game, seed, moves, back };
  next.position = await ask("position", { ...line, chosen: next.players.map((player) => (wishesAreNew && !isHuman(player) ? player : null)) });
  const { history, to_move: mover } = next.position;
  const advisors = [offerOf(start, next.wishedAdvisor), offerAt(next, mover), offerAt(next, 1 - mover), offerOf(start, start.opponent.name), ...start.agents];
  next.advisor = advisors.find(canAdvise)?.name ?? "";
  if (next.overlay && next.advisor) next.position = await ask("position", { ...line, advisor: next.advisor });
  next.moves = history.map((played) => played.move);
  const rolls = history.filter((played) => played.roll).map((played) => played.move);
  next.rolled = [...rolls, ...next.rolled.slice(rolls.length)];
  // A board that is being made passes through many that nobody will play.
  next.news = next.placing ? "" : [...(start.warning ? [`${start.warning}.`] : []), ...standIns(start, next.wishes, next.players)].join(" ");
  if (!next.news || (next.news === match.news && !wishesAreNew)) return;
  complain(next.news);
  next.paused ||= moves.length > 0;
}

/** @type {(m: Match, seat: number) => string} Who plays a seat, in a player's words unless an agent was named. */
export function nameOf(m, seat) {
  if (m.record) return m.start.seats[seat] === m.record.seat ? m.record.agent : m.record.opponent;
  return m.wishes[seat].name === undefined ? "computer" : m.players[seat].name;
}

/** @type {(m: Match, seat: number) => import("./seats.js").Offer | undefined} */
export const offerAt = (m, seat) => (m.record ? recordedOffer(m.start, nameOf(m, seat)) : offerOf(m.start, m.players[seat].name));

/** @param {Match} m The run that is seated gives the hints and the review. */
export const seatedRun = (m) => offerAt(m, 0)?.run || offerAt(m, 1)?.run;

/** @param {Match} m The first seat that a person plays, or else the first. */
export const ownSeat = (m) => Math.max(0, m.record ? m.start.seats.indexOf(m.record.seat) : m.wishes.findIndex(isHuman));

/** @type {(m: Match, difficulty: string) => Changes} Grades the opponent. A run that was chosen by name stays. */
export function atDifficulty(m, difficulty) {
  const seat = 1 - ownSeat(m);
  const { name } = m.wishes[seat];
  return { wishes: [human, human].map((wish, i) => (i === seat ? { difficulty, ...(offerOf(m.start, name)?.run && { name }) } : wish)) };
}

/** @param {Match} m */
export const difficultyOf = (m) => (m.record || !m.wishes.some(isHuman) ? undefined : m.puzzle?.level ?? m.wishes[1 - ownSeat(m)].difficulty);

/** @param {{ game: string }} m */
export const familyOf = (m) => parseSpec(m.game).name;

/** @param {Match} m How many moves lead to the position on the board. */
export const shownMoves = (m) => m.moves.length - m.back;

/** @param {Match} m */
export const inPlay = (m) => !m.position.winner && !m.record && !m.placing;

/** @param {Match} m A recorded game may have ended early, by a forfeit. */
export const isFinished = (m) => !m.placing && Boolean(m.position.final_winner || m.record);

/** @param {Match} m Chance is one more agent, which moves while a roll is due. */
const humansTurn = (m) => !m.position.rolls && isHuman(m.players[m.position.to_move]);

/** @param {Match} m */
export const humanToMove = (m) => inPlay(m) && !m.replaying && humansTurn(m);

/** @param {Match} m */
export const agentToMove = (m) => inPlay(m) && m.back === 0 && !humansTurn(m);

/** @type {(m: Match, move: string) => Changes} Makes a move, or a roll, from the position on the board, in place of any that followed it. */
export const afterMove = (m, move) => ({
  moves: [...m.moves.slice(0, shownMoves(m)), move],
  movers: [...m.movers.slice(0, shownMoves(m)), nameOf(m, m.position.to_move)],
  back: 0,
});

/** @type {(m: Match, count: number) => Changes | null} Shows the position after that many moves. */
export const goTo = (m, count) => (count >= 0 && count <= m.moves.length && count !== shownMoves(m) ? { back: m.moves.length - count, replaying: false } : null);

/** @type {(m: Match, option: object | null) => Changes} Picks an option's cells on the start position, or with null goes back to the game. */
export const placing = (m, option) => ({ placing: option, back: option ? m.moves.length : 0, replaying: false });
