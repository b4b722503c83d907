// @ts-check
// Keeps every line of play, puzzle and hand-made board as it is made, so that there is always a way back.
// Each is stored under a key of its own and never changed, so tabs cannot overwrite each other's. One gives
// way only to a line that continues it. Beside them, a tab remembers its game in progress of each family.

import { byId, html, refill, revealBoard } from "./dom.js";
import { definitionOf, firstBoardOf } from "./games.js";
import { beginsWith, change, familyOf, isFinished, match, newSeed, opening, restoring, saved, watch } from "./match.js";
import { offerWayBack } from "./notice.js";
import { parseSpec } from "./spec.js";
import { forget, keysFrom, load, save } from "./storage.js";

/**
 * @import { Match, Saved } from "./match.js"
 * @typedef {Saved & { fixed: string }} Line
 * @typedef {{ latest: string, games: Record<string, Line>, overlay: boolean, aside?: Line[] }} Shelf
 */

const mostLines = 1000;
const prefix = "line ";
const areas = /** @type {const} */ (["sessionStorage", "localStorage"]);

/** @type {Map<string, Line>} */
const lines = new Map();
/** @type {Set<string>} Those that the browser would not store. */
const unstored = new Set();

// Lists the lines of all tabs, the newest first.
function readLines() {
  const keys = new Set([...keysFrom(prefix), ...unstored]);
  for (const key of lines.keys()) if (!keys.has(key)) lines.delete(key);
  for (const key of keys) if (!lines.has(key)) lines.set(key, load("localStorage", key));
  return [...lines].filter(([, line]) => line?.moves).sort(([a], [b]) => (a < b ? 1 : -1));
}

/** @param {string} key */
function drop(key) {
  forget(key);
  unstored.delete(key);
}

/** @type {(later: Line, earlier: Line) => boolean} */
const continues = (later, earlier) => later.fixed === earlier.fixed && beginsWith(later.moves, earlier.moves);

/** @param {Line} line */
const isHandMade = (line) => definitionOf(line)?.options.some(({ name, cells }) => cells && parseSpec(line.game).options[name]);

/** @param {Line} line */
const isWorthKeeping = (line) => line.moves.length > 0 || line.puzzle || isHandMade(line);

let clock = 0;

/** @type {(line: Line, isDraft?: boolean) => string} Returns the line's key, if it took a new one. */
function keep(line, isDraft = false) {
  const kept = readLines();
  const covers = (/** @type {Line} */ other) =>
    continues(other, line) && (isDraft || other.moves.length > line.moves.length || JSON.stringify(other) === JSON.stringify(line));
  if (!isWorthKeeping(line) || kept.some(([, other]) => covers(other))) return "";
  clock = Math.max(clock + 1, Date.now());
  const key = `${prefix}${clock} ${newSeed()}`;
  lines.set(key, line);
  if (!save("localStorage", key, line)) unstored.add(key);
  const others = kept.filter(([old, other]) => !continues(line, other) || (unstored.has(key) && !unstored.has(old))).slice(0, mostLines - 1);
  for (const entry of kept) if (!others.includes(entry)) drop(entry[0]);
  return key;
}

/** @type {(Shelf | null)[]} A new tab starts from the last that was used. */
const stored = areas.map((area) => load(area, "shelf"));
const { latest = "", games = {}, overlay = false } = stored[0] ?? stored[1] ?? {};
const shelf = { latest, games, overlay };

// Earlier releases kept the lines in the shelf itself.
for (const old of stored) {
  if (old?.aside) for (const line of [...old.aside.toReversed(), ...Object.values(old.games)]) keep(line);
}

/** @type {(m: Match) => Line} */
const lineOf = (m) => ({ ...saved(m), fixed: m.start.fixed });

/** @param {Line} line */
const goBack = async (line) => (await change(() => restoring(line))) && revealBoard();

/** @param {Line} line */
function row(line) {
  const [{ length }, kind] = [line.moves, line.puzzle ? `${line.puzzle.level} puzzle, ` : isHandMade(line) ? "your board, " : ""];
  return html("li", {}, html("button", { title: line.fixed, click: () => goBack(line) },
    `${definitionOf(line)?.title}, ${kind}${length} ${length === 1 ? "move" : "moves"}`,
    html("small", {}, length > 0 ? `${length > 5 ? "… " : ""}${line.moves.slice(-5).join(" ")}` : line.fixed)));
}

/** @param {Match} m */
function list(m) {
  const shown = lineOf(m);
  // Another site, with other games, may have had this address.
  const aside = readLines().filter(([, line]) => definitionOf(line) && (m.record || !continues(shown, line)));
  byId("set-aside").hidden = aside.length === 0;
  byId("unstored").hidden = unstored.size === 0;
  refill(byId("earlier"), aside.map(([key]) => key), () => aside.map(([, line]) => row(line)));
}

// A board that is being made is kept once, and not at each cell.
let draft = "";

watch((m) => {
  if (!m.record) {
    if (m.edits > 1) drop(draft);
    draft = keep({ ...lineOf(m), back: 0 }, m.edits > 0);
    Object.assign(shelf, { latest: familyOf(m), overlay: m.overlay });
    shelf.games[shelf.latest] = lineOf(m);
    for (const area of areas) save(area, "shelf", shelf);
  }
  list(m);
});

/** @type {Line | null} */
let unfinished = null;

// A game of another family is not replaced: its tab brings it back.
watch((m) => {
  const [left, now] = [unfinished, lineOf(m)];
  unfinished = isFinished(m) ? null : now;
  if (!left || m.placing || m.record || familyOf(left) !== familyOf(m) || !isWorthKeeping(left) || continues(now, left)) return;
  if (left.fixed === now.fixed && left.seed === now.seed && left.round === now.round) return;
  offerWayBack(`Your ${left.puzzle ? "puzzle" : "game"} is under Set aside.`, () => goBack(left));
});

addEventListener("storage", () => match.start && list(match));

/** @param {string} family Goes back to its game, or opens its first. */
export const resuming = (family) => (shelf.games[family] ? restoring(shelf.games[family]) : opening(firstBoardOf(family)));

// Goes back to the game that was last in progress, if there is one.
export const resumingLatest = () => (definitionOf({ game: shelf.latest }) ? resuming(shelf.latest) : null);

export const hadOverlay = overlay;
