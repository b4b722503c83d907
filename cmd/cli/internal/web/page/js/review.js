// @ts-check
// Reviews a finished game: how the chance of winning went, which move threw it away, and what was better.

import "./board.js";
import { drawChart } from "./chart.js";
import { byId, html, percent, refill, revealBoard } from "./dom.js";
import { inquiry } from "./inquiry.js";
import { change, goTo, isFinished, ownSeat, seatedRun, shownMoves } from "./match.js";
import { complain, dismiss } from "./notice.js";
import { markMoves } from "./timeline.js";
import { setTip } from "./tip.js";

/**
 * @import { Match } from "./match.js"
 * @typedef {{ number: number, move: string, seat: string, best: string, value: number, best_value: number, exact: boolean, mistake: boolean }} Judged
 * @typedef {{ moves: Judged[], left: number, estimator: string }} Found
 */

/** @param {number} value */
const resultOf = (value) => ["loss", "draw", "win"][value + 1];

/** @param {number} value */
const chanceOf = (value) => (1 + value) / 2;

/** @param {boolean} exact */
const basis = (exact) => (exact ? "Proved:" : "Estimate, not proved:");

/** @param {Match} m */
const winnerOf = (m) => m.position.final_winner || m.record?.winner || "";

/**
 * The mistakes, from the latest. A game can slip away with none, so then the loser's largest drop comes first.
 * @type {(m: Match, moves: Judged[]) => Judged[]}
 */
function turningPoints(m, moves) {
  const mistakes = moves.filter((judged) => judged.mistake).reverse();
  const losing = moves.filter((judged) => judged.seat !== winnerOf(m));
  if (losing.some((judged) => judged.mistake)) return mistakes;
  const drop = (/** @type {Judged} */ judged) => judged.best_value - judged.value;
  const drops = losing.filter((judged) => drop(judged) > 0).sort((a, b) => drop(b) - drop(a));
  return [...drops.slice(0, 1), ...mistakes];
}

/** @type {(judged: Judged, decisive: boolean) => string} */
function sentence({ number, move, seat, best, value, best_value: bestValue, exact, mistake }, decisive) {
  const subject = `move ${number}, ${move} by ${seat},`;
  if (!mistake) {
    return `${subject} was the largest drop, from ${percent(chanceOf(bestValue))} to ${percent(chanceOf(value))}${best === move ? "" : `; ${best} looks better`}.`;
  }
  if (!exact) return `${subject} seems to have thrown ${decisive ? "the game" : "a win"} away; ${best} looks better.`;
  const turned = `turned a ${resultOf(bestValue)} into a ${resultOf(value)}; ${best} keeps the ${resultOf(bestValue)}.`;
  return decisive ? `${subject} threw the game away. It ${turned}` : `${subject} ${turned}`;
}

/** @type {(exact: boolean, text: string, ...rest: Node[]) => HTMLElement} */
const finding = (exact, text, ...rest) => html("li", {}, html("p", {}, html("b", {}, basis(exact)), ` ${text}`), ...rest);

/** @type {(moves: Judged[], turns: Judged[], winner: string) => HTMLElement[]} */
function findings(moves, turns, winner) {
  if (turns.length > 0) {
    return turns.map((turn, i) => finding(turn.exact, sentence(turn, i === 0 && winner !== "" && turn.seat !== winner), html("button", {
      class: "small", click: async () => (await change((m) => goTo(m, turn.number - 1))) && revealBoard(),
    }, `Show ${turn.best} at move ${turn.number}`)));
  }
  if (!moves.every((judged) => judged.exact)) return [finding(false, "no move was found to throw the game away.")];
  return [finding(true, `no move threw the game away.${winner && " Perfect play from the start has the same result."}`)];
}

/** @type {(m: Match, found: Found | null, busy: boolean) => string} */
function note(m, found, busy) {
  const count = m.position.history.filter(({ roll }) => !roll).length;
  if (busy) return `Judging the moves: ${found?.moves.length ?? 0} of ${count}…`;
  if (found?.left !== 0) return "";
  if (m.start.dice) return `With dice nothing is proved. ${found.estimator} judged each move by all the rolls that could have followed it.`;
  const proved = found.moves.filter((judged) => judged.exact).length;
  if (proved === count) return "Every move is judged by proof, so the chance is that under perfect play.";
  return `${proved} of ${count} moves are judged by proof, and the rest by an estimate of ${found.estimator}.`;
}

/**
 * A roll has no judgement, so the chance after one is that before the next move, or the result.
 * @type {(m: Match, moves: Judged[], turns: Judged[]) => import("./chart.js").Point[]}
 */
function chances(m, moves, turns) {
  const own = m.start.seats[ownSeat(m)];
  const points = moves.flatMap((judged, i) => {
    const sign = judged.seat === own ? 1 : -1;
    const before = moves[i - 1]?.number === judged.number - 1 ? [] : [{ count: judged.number - 1, chance: chanceOf(sign * judged.best_value) }];
    return [...before, { count: judged.number, chance: chanceOf(sign * judged.value), marked: turns.includes(judged) }];
  });
  const winner = m.position.final_winner;
  if (winner && Number(points.at(-1)?.count) < m.moves.length) points.push({ count: m.moves.length, chance: winner === "draw" ? 0.5 : Number(winner === own) });
  return points;
}

/** @param {Match} m */
const subjectOf = (m) => (isFinished(m) && m.moves.length > 0 ? { game: m.game, seed: m.seed, moves: m.moves, run: seatedRun(m) } : null);

const review = inquiry(subjectOf, (m) => {
  /** @type {Judged[]} */
  const moves = review.found?.left === 0 ? review.found.moves : [];
  const [turns, words] = [turningPoints(m, moves), note(m, review.found, review.busy)];
  const asking = document.activeElement === byId("ask-review");
  drawChart(m, chances(m, moves, turns), ownSeat(m));
  Object.assign(byId("ask-review"), { hidden: !review.subject || moves.length > 0, ariaDisabled: review.busy });
  if (asking && moves.length > 0) byId("chart").focus();
  refill(byId("review-note"), words, () => [words]);
  refill(byId("findings"), moves, () => (moves.length > 0 ? findings(moves, turns, winnerOf(m)) : []));
  const turnAt = (/** @type {number} */ i) => turns.find(({ number }) => number === i + 1);
  markMoves(m, m.moves.map((_, i) => turnAt(i)).map((turn) => turn && (turn.mistake ? `mistake, ${turn.exact ? "proved" : "by estimate"}` : "largest drop")));
  const turn = turnAt(shownMoves(m));
  setTip("review", turn && turn.best !== turn.move
    ? { move: turn.best, proved: turn.exact, text: `${basis(turn.exact)} ${turn.best} ${turn.exact ? "is" : "looks"} better than ${turn.move}.` } : null);
});

/**
 * The server judges as many of the last moves as it has time for. After a refusal this goes on from there.
 * @type {(ask: import("./inquiry.js").Ask, tell: (found: Found) => void) => Promise<void>}
 */
async function judge(ask, tell) {
  const { subject } = review;
  for (let { moves: judged, left } = review.found ?? { moves: [], left: subject.moves.length }; left > 0;) {
    const part = await ask("review", { ...subject, moves: subject.moves.slice(0, left) });
    [judged, left] = [[...part.moves, ...judged], part.left];
    tell({ ...part, moves: judged });
  }
}

byId("ask-review").addEventListener("click", async () => {
  dismiss();
  await review.run(judge, complain);
  byId("findings").firstElementChild?.scrollIntoView({ block: "nearest" });
});
