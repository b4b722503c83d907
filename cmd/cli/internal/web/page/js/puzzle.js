// @ts-check
// Sets up a position that the person is proved to be able to win, against the strongest defence.

import { allow, byId, capital, refill, revealBoard } from "./dom.js";
import { inquiry } from "./inquiry.js";
import { change, difficultyOf, fresh, isFinished, match, newSeed, ownSeat, rematch } from "./match.js";
import { complain, dismiss } from "./notice.js";
import { human } from "./seats.js";

/** @import { Match } from "./match.js" */

// Each request searches for as long as a move may take.
const mostRequests = 6;

const defender = { name: "expert" };

/** @type {(ask: import("./inquiry.js").Ask, level: string) => Promise<void>} */
async function find(ask, level) {
  const [{ game, start }, seat] = [match, ownSeat(match)];
  for (let request = 0; request < mostRequests; request++) {
    /** @type {{ found: boolean, seed: number, moves: string[], winning: number, legal: number }} */
    const { found, seed, moves, winning, legal } = await ask("puzzle", { game, seed: newSeed(), seat, level });
    if (!found) continue;
    const posed = { ...fresh, placing: null, game, seed, moves, movers: moves.map(() => "random"), wishes: [defender, defender].with(seat, human) };
    if (await change((m) => ({ ...posed, puzzle: { level, seat, moves, winning, legal, before: m.puzzle?.before ?? m.wishes } }))) revealBoard();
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
