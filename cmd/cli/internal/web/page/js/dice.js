// Draws a roll, and shows each seat's latest rolls.

import { byId, capital, html, refill } from "./dom.js";
import { newSeed, shownMoves, watch } from "./match.js";

/** @typedef {{ move: string, seat: number, roll?: string }} Played */

const mostShown = 12;

/**
 * Each roll is a fresh number from the browser, so nothing foretells it.
 * @param {{ move: string, probability: number }[]} rolls
 */
export function drawRoll(rolls) {
  let left = newSeed() / 2 ** 32;
  return rolls.find(({ probability }) => (left -= probability) < 0) ?? rolls.at(-1);
}

/**
 * A roll that was taken back comes again, so an undo cannot mend bad luck.
 * @param {import("./match.js").Match} m
 */
export function nextRoll({ position: { rolls, history }, rolled }) {
  const known = rolled[history.filter(({ roll }) => roll).length];
  return rolls.find(({ move }) => move === known) ?? drawRoll(rolls);
}

/**
 * The rolls of the last turn in which a seat rolled, each with its place in the game.
 * @param {Played[]} history
 * @param {number} seat
 */
function latestRolls(history, seat) {
  const last = history.findLastIndex((played) => played.roll && played.seat === seat);
  const before = history.findLastIndex((played, i) => i < last && played.seat !== seat);
  return history.map(({ roll }, i) => ({ roll, i })).slice(before + 1, last + 1).filter(({ roll }) => roll).slice(-mostShown);
}

watch((m) => {
  const history = m.position.history.slice(0, shownMoves(m));
  const newest = history.findLastIndex((/** @type {Played} */ played) => played.roll);
  const rows = m.start.dice ? m.start.seats.map((/** @type {string} */ name, /** @type {number} */ seat) => ({ name, rolls: latestRolls(history, seat) })) : [];
  refill(byId("rolls"), rows, () => rows.map(({ name, rolls }, seat) =>
    html("p", { class: `seat${seat}` }, html("span", {}, `${capital(name)} ${rolls.length > 0 ? "rolled" : "has not rolled"}`),
      ...rolls.map(({ roll, i }) => html("b", { class: i === newest ? "newest" : undefined }, roll)))));
});
