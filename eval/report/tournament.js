// Replays the games of a tournament's page. tournament.go says how their boards are stored.

/** @typedef {{places: number[], title: string, result: string, moves: string[], frames: number[][][]}} Replay */

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {{parts: string[], games: Replay[]}} */
const { parts, games } = JSON.parse(element("replays").textContent ?? "");
const choice = element("game");
const slider = element("move");

/** Lists the games between two places of the table. @param {number[]} pair */
function list(pair) {
  choice.replaceChildren(
    ...games.flatMap((game, i) => (pair.every((place) => game.places.includes(place)) ? [new Option(game.title, String(i))] : [])),
  );
  show(0);
}

/** Shows the chosen game after so many moves. @param {number} wanted */
function show(wanted) {
  const game = choice.value === "" ? undefined : games[Number(choice.value)];
  const moves = game?.moves ?? [];
  const move = Math.max(0, Math.min(wanted, moves.length));
  /** @type {number[]} */
  let ids = [];
  for (const runs of game?.frames.slice(0, move + 1) ?? []) {
    const before = ids;
    ids = runs.flatMap(([from = 0, count]) => (count ? before.slice(from, from + count) : [from]));
  }
  slider.max = String(moves.length);
  slider.value = String(move);
  element("board").innerHTML = ids.map((id) => parts[id]).join("");
  element("result").textContent = game?.result ?? "This page has no game of that pair.";
  element("caption").textContent = move > 0 ? `move ${move} of ${moves.length}: ${moves[move - 1]}` : game ? "start" : "";
}

choice.addEventListener("change", () => show(0));
slider.addEventListener("input", () => show(Number(slider.value)));
element("back").addEventListener("click", () => show(Number(slider.value) - 1));
element("next").addEventListener("click", () => show(Number(slider.value) + 1));
for (const cell of Array.from(document.querySelectorAll("[data-pair]"))) {
  cell.addEventListener("click", () => list((cell.getAttribute("data-pair") ?? "").split(",").map(Number)));
}
list(games.reduce((best, game) => (Math.max(...game.places) < Math.max(...best) ? game.places : best), [Infinity]));
