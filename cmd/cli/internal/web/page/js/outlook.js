// Says who wins the start under perfect play, if that can be proved.

import { byId, refill } from "./dom.js";
import { inquiry } from "./inquiry.js";
import { change } from "./match.js";
import { load, save } from "./storage.js";

const toggle = byId("show-outlook");
toggle.checked = load("localStorage", "outlook") ?? true;

function words({ found }) {
  if (!toggle.checked) return "";
  if (!found) return "Checking…";
  if (found.problem) return `Not known: ${found.problem}.`;
  if (!found.winner) return "Not known: the solver found no proof within its limits.";
  return found.winner === "draw" ? "Proved: perfect play from this start is a draw." : `Proved: ${found.winner} can win this start.`;
}

async function check(ask, tell) {
  tell(await ask("outlook", outlook.subject).catch((error) => ({ problem: error.message })));
}

// A start that is still being placed is checked too, so that one can be made to order.
const outlook = inquiry((m) => (toggle.checked && m.start.solvable ? { game: m.start.fixed } : null), (m) => {
  byId("outlook-card").hidden = !m.start.solvable;
  refill(byId("outlook"), words(outlook), () => [words(outlook)]);
  if (!outlook.found) outlook.run(check);
});

toggle.addEventListener("change", () => {
  save("localStorage", "outlook", toggle.checked);
  change(() => ({}));
});
