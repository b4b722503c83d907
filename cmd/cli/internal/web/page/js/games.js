// @ts-check
// Knows the games that the server has.

import { ask } from "./api.js";
import { familyOf } from "./match.js";
import { persist } from "./network.js";

/** @typedef {{ name: string, title: string, goal: string, rules: string, options: { name: string, cells?: boolean }[] }} Definition */

/** @type {string[]} The boards that the page's own policies were trained on. The first is shown first. */
const firstBoards = JSON.parse(document.body.dataset.firstBoards ?? "[]");

/** @param {string} family */
export const firstBoardOf = (family) => firstBoards.find((game) => familyOf({ game }) === family) ?? family;

/** @type {Definition[]} */
export const games = await persist(() => ask("games"));

/** @param {Definition} game */
const preferred = (game) => Number(game.name === familyOf({ game: firstBoards[0] }));
games.sort((a, b) => preferred(b) - preferred(a));

/** @param {{ game: string }} m */
export const definitionOf = (m) => games.find((game) => game.name === familyOf(m));
