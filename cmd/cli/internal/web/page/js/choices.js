// Offers the moves that belong to no spot as buttons under the board.

import { allow, byId, html, refill } from "./dom.js";
import { afterMove, change, humanToMove, match, watch } from "./match.js";

const isOpen = (m, move) => humanToMove(m) && m.position.legal.some((legal) => legal.move === move);

/** @param {string} move */
function play(move) {
  // A second click can come before the board has changed.
  const picked = match.position;
  void change((m) => (m.position === picked && isOpen(m, move) ? { ...afterMove(m, move), paused: false } : null));
}

watch((m) => {
  const { buttons } = m.position;
  refill(byId("choices"), buttons, () => buttons.map((move) => html("button", { "data-move": move, click: () => play(move) }, move)));
  for (const button of byId("choices").children) allow(button, isOpen(m, button.dataset.move));
});
