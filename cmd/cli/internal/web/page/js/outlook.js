// Says who wins the start under perfect play, if that can be proved.

import { byId, refill } from "./dom.js";
import { inquiry } from "./inquiry.js";
import { changeQuietly } from "./match.js";

const fold = byId("outlook-card");

function words({ found }, what) {
  if (!found) return "Checking…";
  if (found.problem) return `Not known: ${found.problem}.`;
  if (!found.winner) return "Not known: the solver found no proof within its limits.";
  return found.winner === "draw" ? `Proved: perfect play from this ${what} is a draw.` : `Proved: ${found.winner} can win this ${what}.`;
}

async function check(ask, tell) {
  tell(await ask("outlook", outlook.subject).catch((error) => ({ problem: error.message })));
}

// A start that is still being placed is checked too, so that one can be made to order.
const outlook = inquiry((m) => (fold.open && m.start.solvable ? { game: m.start.fixed, moves: m.puzzle?.moves } : null), (m) => {
  const text = outlook.subject ? words(outlook, m.puzzle ? "puzzle" : "start") : "";
  fold.hidden = !m.start.solvable;
  refill(byId("outlook"), text, () => [text]);
  if (!outlook.found) outlook.run(check);
});

fold.addEventListener("toggle", () => changeQuietly((m) => (m.start ? {} : null)));
