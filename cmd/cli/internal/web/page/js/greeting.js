// @ts-check
// What a player meets first: the games, how to win this one, how hard to make it, and a new game or a puzzle.

import { byId, capital, html, refill, revealBoard } from "./dom.js";
import { definitionOf, games } from "./games.js";
import { showDialog } from "./link.js";
import { atDifficulty, change, difficultyOf, familyOf, match, newGame, watch } from "./match.js";
import { posePuzzle } from "./puzzle.js";
import { difficulties } from "./seats.js";
import { resuming } from "./shelf.js";

const tabs = games.map(({ name, title }) =>
  html("button", { "data-game": name, click: () => change((m) => (m.start && familyOf(m) === name && !m.record ? null : resuming(name))) }, title));
byId("games").append(...tabs);
byId("games").hidden = games.length < 2;

/** @param {string} difficulty */
const grade = (difficulty) => (match.puzzle ? posePuzzle(difficulty) : change((m) => atDifficulty(m, difficulty)));

const grades = difficulties.map((difficulty) => html("button", { id: difficulty, click: () => grade(difficulty) }, capital(difficulty)));
byId("difficulty").append(...grades);

watch((m) => {
  const { name, title, goal, rules } = definitionOf(m) ?? games[0];
  document.title = `${title} · Pounce`;
  for (const tab of tabs) tab.ariaCurrent = String(tab.dataset.game === name);
  for (const button of grades) button.ariaPressed = String(button.id === difficultyOf(m));
  byId("title").textContent = byId("rules-title").textContent = title;
  byId("goal").textContent = goal;
  refill(byId("rules-text"), rules, () => rules.split("\n\n").map((paragraph) => html("p", {}, paragraph)));
});

byId("new-game").addEventListener("click", async () => (await change(newGame)) && revealBoard());
byId("show-rules").addEventListener("click", () => showDialog("rules"));
