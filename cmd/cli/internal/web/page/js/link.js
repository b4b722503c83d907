// @ts-check
// Keeps the address a link to the match, and opens such a link. Each new start is a step of the
// browser's history, which also holds what no link tells, such as rolls that were taken back.

import { byId } from "./dom.js";
import { change, match, opening, restoring, saved, watch } from "./match.js";
import { complain } from "./notice.js";
import { linkedPuzzle } from "./puzzle.js";
import { difficulties, human, isHuman } from "./seats.js";

/**
 * @import { Changes, Match } from "./match.js"
 * @import { Wish } from "./seats.js"
 */

const person = "you";
const seatFields = ["seat1", "seat2"];

/** @param {Wish} wish It is written as you, easy, mcts:effort=50 or pretrained:level=3. */
function formatWish(wish) {
  if (isHuman(wish)) return person;
  const { name, ...options } = wish;
  if (!name) return wish.difficulty;
  const option = Object.entries(options).map((pair) => pair.join("=")).join();
  // The colon tells a game's own baseline from one of the page's words.
  return option || [person, ...difficulties].includes(name) ? `${name}:${option}` : name;
}

/** @type {(text: string) => Wish} */
function parseWish(text) {
  if (text === person) return human;
  if (difficulties.includes(text)) return { difficulty: text };
  const [, name, option, amount, difficulty] = /^(.*?)(?::(?:(level|effort)=(\d+)|difficulty=(easy|medium|hard))?)?$/s.exec(text) ?? [];
  return { name, ...(option && { [option]: Number(amount) }), ...(difficulty && { difficulty }) };
}

/** @param {Match} m */
function linkTo({ game, seed, round, moves, back, wishes, puzzle, record, placing }) {
  // The agents of a record may be on no other machine.
  const seats = wishes.map((wish, seat) => [seatFields[seat], formatWish(record ? human : wish)]);
  const line = moves.map((move) => move.replaceAll(" ", "")).join(" ");
  const fields = [["game", game], ["seed", String(seed)], ...seats, ["puzzle", puzzle?.level], ["round", round], ["moves", line], ["back", placing ? 0 : back]];
  const escape = (/** @type {unknown} */ value) => encodeURIComponent(String(value)).replace(/%(3A|3D|2C|2B|2F)/g, decodeURIComponent);
  return `?${fields.filter(([, value]) => value).map(([name, value]) => `${name}=${escape(value)}`).join("&")}`;
}

/** @returns {Promise<Changes | null>} The changes that open the game of this step of the history, or else the one that the address names. */
export async function addressedGame() {
  if (history.state?.game) return restoring(history.state);
  // In a spec a + joins cells, and is never a space.
  const query = new URLSearchParams(location.search.replaceAll("+", "%2B"));
  const [game, moves] = [query.get("game"), query.get("moves")?.split(" ").filter(Boolean) ?? []];
  if (game === null) return null;
  const linked = { ...opening(game), moves, movers: moves.map(() => "") };
  if (seatFields.some((field) => query.has(field))) {
    const texts = seatFields.map((field) => query.get(field));
    const wishes = texts.map((text, seat) => parseWish(text || (texts[1 - seat] === person ? "easy" : person)));
    Object.assign(linked, { wishes, paused: moves.length > 0 && !wishes.some(isHuman) });
  }
  for (const name of /** @type {const} */ (["seed", "round", "back"])) {
    const text = query.get(name);
    if (/^\d{1,15}$/.test(text ?? "")) linked[name] = Number(text);
    else if (text !== null) complain(`The link's ${name} is left out: it must be a whole number, neither negative nor huge.`);
  }
  const level = query.get("puzzle");
  return level ? linkedPuzzle(linked, level).catch((error) => (complain(`The link's puzzle is left out: ${error.message}.`), linked)) : linked;
}

// The steps of the history that have yet to reach the board. Until they do, the address is ahead of it.
let travelling = 0;

/** @param {Match} m */
const isOtherStep = (m) => history.state?.game && /** @type {const} */ (["game", "seed", "round"]).some((field) => history.state[field] !== m[field]);

/** @type {(m: Match, mayStep: boolean) => void} */
function write(m, mayStep) {
  if (travelling > 0) return;
  try {
    history[mayStep && isOtherStep(m) ? "pushState" : "replaceState"](saved(m), "", linkTo(m));
  } catch {
    // A browser refuses many changes in a few seconds. The next will put it right.
  }
}

watch((m) => write(m, m.edits <= 1));

/** @type {HTMLDialogElement | null} */
let dialog = null;

/** @param {string} id A dialog is a step of its own, so that Back closes it and leaves the game alone. */
export function showDialog(id) {
  dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.onclose = () => dialog && history.back();
  dialog.showModal();
  history.pushState(history.state, "");
}

addEventListener("popstate", async ({ state }) => {
  // A jump within the page has no state.
  const changes = state?.game && (!dialog || isOtherStep(match)) ? restoring(state) : null;
  dialog?.close();
  dialog = null;
  travelling++;
  await change(() => changes);
  travelling--;
  if (match.start) write(match, false);
});
