// Points to a move on the board without playing it, and says why above the board.

import { byId, refill, svg } from "./dom.js";
import { match } from "./match.js";
import { arrow } from "./overlay.js";
import { centreOf, markSize, paint, spotNamed, trace } from "./shapes.js";

// Each is null, or has a text and perhaps a move, with whether that is proved.
const tips = { refusal: null, hint: null, review: null };

function marks(board, { move, proved }) {
  const spots = match.position.legal.find((legal) => legal.move === move)?.spots.map((name) => spotNamed(board, name)) ?? [];
  if (spots.length === 0) return [];
  const way = spots.length > 1 && arrow(centreOf(spots[0]), centreOf(spots.at(-1)), markSize(board));
  return [svg("g", { class: proved ? "proved" : "estimated", "data-move": move }, trace(spots.at(-1), "pointed"), way)];
}

export function setTip(source, given) {
  tips[source] = given;
  const [tip, board] = [tips.refusal ?? tips.hint ?? tips.review, byId("board").firstElementChild];
  refill(byId("tip"), tip?.text ?? "", () => [tip?.text]);
  for (const button of byId("choices").children) button.classList.toggle("pointed", button.dataset.move === tip?.move);
  paint(board, "tip", tip ? marks(board, tip) : []);
}
