// Reviews a finished game: which move threw it away, and what was better.

import "./board.js";
import { byId, html, refill, revealBoard } from "./dom.js";
import { inquiry } from "./inquiry.js";
import { change, shownMoves } from "./match.js";
import { complain, dismiss } from "./notice.js";
import { goTo, markMoves } from "./timeline.js";
import { setTip } from "./tip.js";

const resultOf = (value) => ["loss", "draw", "win"][value + 1];

const basis = (exact) => (exact ? "Proved:" : "Estimate, not proved:");

function sentence({ number, move, seat, best, value, best_value: bestValue, exact }, decisive) {
  const subject = `move ${number}, ${move} by ${seat},`;
  if (!exact) return `${subject} seems to have thrown ${decisive ? "the game" : "a win"} away; ${best} looks better.`;
  const turned = `turned a ${resultOf(bestValue)} into a ${resultOf(value)}; ${best} keeps the ${resultOf(bestValue)}.`;
  return decisive ? `${subject} threw the game away. It ${turned}` : `${subject} ${turned}`;
}

async function showBetter({ number }) {
  if (await change((m) => goTo(m, number - 1))) revealBoard();
}

const finding = (exact, text, ...rest) => html("li", {}, html("p", {}, html("b", {}, basis(exact)), ` ${text}`), ...rest);

// The latest mistake comes first, since the game turned on it, unless its maker still won.
function findings(moves, winner) {
  const mistakes = moves.filter((judged) => judged.mistake).reverse();
  if (mistakes.length > 0) {
    return mistakes.map((mistake, i) => finding(mistake.exact, sentence(mistake, i === 0 && winner !== "" && mistake.seat !== winner),
      html("button", { class: "small", click: () => showBetter(mistake) }, `Show ${mistake.best} at move ${mistake.number}`)));
  }
  if (!moves.every((judged) => judged.exact)) return [finding(false, "no move was found to throw the game away.")];
  return [finding(true, `no move threw the game away.${winner && " Perfect play from the start has the same result."}`)];
}

function note(m, { found, busy }) {
  const count = m.position.history.filter(({ roll }) => !roll).length;
  if (busy) return `Judging the moves: ${found?.moves.length ?? 0} of ${count}…`;
  if (!isWhole(found)) return "Find the move that threw the game away, and a better one.";
  if (m.start.dice) return `With dice nothing is proved. ${found.estimator} judged each move by all the rolls that could have followed it.`;
  const proved = found.moves.filter((judged) => judged.exact).length;
  if (proved === count) return "Every move is judged by proof.";
  return `${proved} of ${count} moves are judged by proof, and the rest by an estimate of ${found.estimator}.`;
}

const isWhole = (found) => found?.left === 0;

// A recorded game may have ended early, by a forfeit.
const isFinished = (m) => m.moves.length > 0 && !m.placing && Boolean(m.position.final_winner || m.record);

const review = inquiry((m) => (isFinished(m) ? { game: m.game, seed: m.seed, moves: m.moves } : null), (m) => {
  const { subject, found, busy } = review;
  const moves = isWhole(found) ? found.moves : [];
  byId("review").hidden = !subject;
  Object.assign(byId("ask-review"), { hidden: moves.length > 0, ariaDisabled: busy });
  refill(byId("review-note"), note(m, review), () => [note(m, review)]);
  refill(byId("findings"), moves, () => (moves.length > 0 ? findings(moves, m.position.final_winner) : []));
  // A roll has no judgement.
  const judgementAt = (i) => moves.find(({ number }) => number === i + 1) ?? {};
  markMoves(m, m.moves.map((_, i) => judgementAt(i)).map(({ mistake, exact }) => (mistake ? `mistake, ${exact ? "proved" : "by estimate"}` : "")));
  const { mistake, best, move, exact } = judgementAt(shownMoves(m));
  setTip("review", mistake ? { move: best, proved: exact, text: `${basis(exact)} ${best} ${exact ? "is" : "looks"} better than ${move}.` } : null);
});

// The server judges as many of the last moves as it has time for. After a refusal this goes on from there.
async function judge(ask, tell) {
  const { subject } = review;
  for (let { moves: judged, left } = review.found ?? { moves: [], left: subject.moves.length }; left > 0;) {
    const part = await ask("review", { ...subject, moves: subject.moves.slice(0, left) });
    [judged, left] = [[...part.moves, ...judged], part.left];
    const focused = document.activeElement === byId("ask-review");
    tell({ ...part, moves: judged });
    if (focused && byId("ask-review").hidden) byId("findings").focus({ preventScroll: true });
  }
}

byId("ask-review").addEventListener("click", () => {
  dismiss();
  review.run(judge, complain);
});
