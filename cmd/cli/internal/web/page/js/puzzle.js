// @ts-check
// Sets up a position that the person is proved to be able to win, against the strongest defence.

import { ask as askServer } from "./api.js";
import { allow, byId, capital, refill, revealBoard } from "./dom.js";
import { inquiry } from "./inquiry.js";
import { atDifficulty, beginsWith, change, difficultyOf, fresh, isFinished, match, newSeed, ownSeat, rematch } from "./match.js";
import { complain, dismiss } from "./notice.js";
import { human, isHuman } from "./seats.js";

/**
 * @import { Changes, Match, Puzzle } from "./match.js"
 * @typedef {{ found: boolean, seed: number, moves: string[], winning: number, legal: number }} Found
 */

// Each request searches for as long as a move may take.
const mostRequests = 6;

const defender = { name: "expert" };

/** @type {(found: Found, level: string, seat: number, before: Puzzle["before"]) => Changes} */
const posing = ({ seed, moves, winning, legal }, level, seat, before) => ({
  ...fresh, placing: null, seed, moves, movers: moves.map(() => "random"), wishes: [defender, defender].with(seat, human),
  puzzle: { level, seat, moves, winning, legal, before },
});

/** @type {(m: Match, level: string) => Puzzle["before"]} A level that is chosen among puzzles holds for the game after them. */
function playersAfter(m, level) {
  if (!m.puzzle) return m.wishes;
  return level === m.puzzle.level ? m.puzzle.before : atDifficulty({ ...m, wishes: m.puzzle.before }, level).wishes ?? m.wishes;
}

/** @type {(linked: Changes, level: string) => Promise<Changes>} A link only names its puzzle. The server proves it again. */
export async function linkedPuzzle(linked, level) {
  const { game, seed, moves = [], movers = [], wishes = [] } = linked;
  const seat = Math.max(0, wishes.findIndex(isHuman));
  /** @type {Found} */
  const found = await askServer("puzzle", { game, seed, seat, level, only: true });
  if (!found.found || (moves.length > 0 && !beginsWith(moves, found.moves))) throw new Error(`this is not proved to be a puzzle of level ${level}`);
  const posed = posing(found, level, seat, [{ difficulty: level }, { difficulty: level }].map((wish, i) => (i === seat ? human : wish)));
  return { ...linked, ...posed, back: linked.back, ...(moves.length > found.moves.length && { moves, movers }) };
}

/** @type {(ask: import("./inquiry.js").Ask, level: string) => Promise<void>} */
async function find(ask, level) {
  const [{ game, start }, seat] = [match, ownSeat(match)];
  for (let request = 0; request < mostRequests; request++) {
    /** @type {Found} */
    const found = await ask("puzzle", { game, seed: newSeed(), seat, level });
    if (!found.found) continue;
    if (await change((m) => ({ game, ...posing(found, level, seat, playersAfter(m, level)) }))) revealBoard();
    return;
  }
  throw new Error(`no ${level} puzzle for ${start.seats[seat]} was found on this board: try another level, the other seat, or other options`);
}

/** @param {Match} m */
function claim({ puzzle, start }) {
  if (!puzzle) return "";
  const { level, seat, moves, winning, legal } = puzzle;
  const ways = level === "easy" ? "" : ` Only ${winning} of its ${legal} first moves ${winning === 1 ? "wins" : "win"}.`;
  return `${capital(level)} puzzle: ${moves.length > 0 ? `after ${moves.join(", ")}, ` : ""}${start.seats[seat]} moves and wins.${ways}`;
}

// A move of the person's, or a new game, drops the search, so that a late puzzle takes no game away.
const search = inquiry(({ game, seed, movers }) => ({ game, seed, made: movers.filter((name) => name === human.name).length }), (m) => {
  byId("ask-puzzle").hidden = !(m.start.random && m.start.solvable);
  byId("retry").hidden = !m.puzzle || isFinished(m);
  allow(byId("ask-puzzle"), !search.busy);
  const words = search.busy ? "Looking for a puzzle…" : claim(m);
  refill(byId("puzzle-note"), words, () => [words]);
});

export function posePuzzle(level = difficultyOf(match) ?? "easy") {
  dismiss();
  return search.run((/** @type {import("./inquiry.js").Ask} */ ask) => find(ask, level), complain);
}

byId("ask-puzzle").addEventListener("click", () => posePuzzle());
byId("retry").addEventListener("click", () => change(rematch));
