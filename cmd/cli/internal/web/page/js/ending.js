// @ts-check
// Offers a rematch and the next level once a game is over, and brings the keyboard there.

import { byId, revealBoard } from "./dom.js";
import { atDifficulty, change, difficultyOf, isFinished, match, newGame, offerAt, ownSeat, rematch, watch } from "./match.js";
import { posePuzzle } from "./puzzle.js";
import { difficulties, isHuman } from "./seats.js";

/** @import { Edit, Match } from "./match.js" */

const card = byId("review");

/** @param {Edit} edit */
async function begin(edit) {
  if (!(await change(edit))) return;
  byId("board").focus({ preventScroll: true });
  revealBoard();
}

/** @type {(m: Match) => { label: string, go: () => void } | null} */
function nextLevel(m) {
  const now = difficultyOf(m);
  const failed = m.puzzle && m.position.final_winner !== m.start.seats[m.puzzle.seat];
  const harder = !now || failed ? undefined : difficulties[difficulties.indexOf(now) + 1];
  if (m.puzzle) return { label: harder ? `Next level: ${harder}` : "Next puzzle", go: () => posePuzzle(harder) };
  if (harder) return { label: `Next level: ${harder}`, go: () => begin((then) => ({ ...newGame(then), ...atDifficulty(then, harder) })) };
  const seat = 1 - ownSeat(m);
  const { name, level } = m.wishes[seat];
  if (!level || level >= (offerAt(m, seat)?.levels ?? 0) || !m.wishes.some(isHuman)) return null;
  return { label: `Next level: ${level + 1}`, go: () => begin((then) => ({ ...newGame(then), wishes: then.wishes.with(seat, { name, level: level + 1 }) })) };
}

watch((m) => {
  const [wasHidden, focused, next] = [card.hidden, document.activeElement, nextLevel(m)];
  card.hidden = !isFinished(m);
  Object.assign(byId("rematch"), { hidden: Boolean(m.record), textContent: m.puzzle ? "Try again" : "Rematch" });
  Object.assign(byId("next-level"), { hidden: !next, textContent: next?.label });
  if (card.hidden && card.contains(focused)) byId("board").focus({ preventScroll: true });
  // The card takes the focus, and no button, so that one Enter too many starts nothing.
  if (wasHidden && !card.hidden && !m.record && focused?.matches("body, #board, #choices *, #typed *")) {
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
  }
});

byId("rematch").addEventListener("click", () => begin(rematch));
byId("next-level").addEventListener("click", () => nextLevel(match)?.go());
