// Gives a person a hint, and says whether it is proved.

import "./board.js";
import { allow, byId } from "./dom.js";
import { inquiry } from "./inquiry.js";
import { humanToMove, inPlay, seatedRun, shownMoves } from "./match.js";
import { complain, dismiss } from "./notice.js";
import { isHuman } from "./seats.js";
import { setTip } from "./tip.js";

function words({ move, proved, margin }) {
  const by = margin ? ` by ${margin}` : "";
  return {
    win: `Proved: ${move} wins${by}.`,
    draw: `Proved: ${move} holds the draw.`,
    loss: `Proved lost${by}. The best defence is ${move}.`,
  }[proved] ?? `Estimate, not proved: ${move} looks best.`;
}

const hint = inquiry((m) => (humanToMove(m) ? { game: m.game, seed: m.seed, moves: m.moves.slice(0, shownMoves(m)), run: seatedRun(m) } : null), (m) => {
  const { subject, found, busy } = hint;
  // It stays through the agent's turn, so that the keyboard's focus does.
  byId("ask-hint").hidden = !inPlay(m) || !m.players.some(isHuman);
  allow(byId("ask-hint"), Boolean(subject) && !busy);
  byId("ask-hint").title = found?.estimator ? `An estimate of ${found.estimator}` : "Show a good move, without playing it";
  setTip("hint", found ? { ...found, text: words(found) } : busy ? { text: "Looking for a hint…" } : null);
});

byId("ask-hint").addEventListener("click", () => {
  dismiss();
  if (!hint.found) hint.run(async (ask, tell) => tell(await ask("hint", hint.subject)), complain);
});
