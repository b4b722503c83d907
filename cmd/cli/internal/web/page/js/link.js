// Keeps the address a link to the position on the board, and opens such a link.

import { opening, watch } from "./match.js";
import { complain } from "./notice.js";

// After a reload the shelf knows more than the address does, such as who plays.
export const reloaded = history.state === "written here";

const escape = (text) => encodeURIComponent(text).replace(/%(3A|3D|2C|2B)/g, decodeURIComponent);

// The changes that open the game which the address names, if it names one.
export function linkedGame() {
  // In a spec a + joins cells, and is never a space.
  const query = new URLSearchParams(location.search.replaceAll("+", "%2B"));
  if (reloaded || !query.has("game")) return null;
  const linked = { ...opening(query.get("game")), moves: query.get("moves")?.split(" ") ?? [] };
  linked.movers = linked.moves.map(() => "");
  for (const name of ["seed", "back"].filter((key) => query.has(key))) {
    if (/^\d{1,15}$/.test(query.get(name))) linked[name] = Number(query.get(name));
    else complain(`The link's ${name} is left out: it must be a whole number, neither negative nor huge.`);
  }
  return linked;
}

watch(({ game, seed, moves, back }) => {
  const fields = { game, seed: String(seed), moves: moves.map((move) => move.replaceAll(" ", "")).join(" "), back: back > 0 ? String(back) : "" };
  const query = Object.entries(fields).filter(([, value]) => value).map(([name, value]) => `${name}=${escape(value)}`);
  try {
    history.replaceState("written here", "", `?${query.join("&")}`);
  } catch {
    // A browser refuses many changes in a few seconds. The next will put it right.
  }
});
