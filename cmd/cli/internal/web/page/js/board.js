// Shows the board, and turns picked spots into moves.

import "./choices.js";
import { ask } from "./api.js";
import { byId, drawing, svg } from "./dom.js";
import { followKeys } from "./keyboard.js";
import { dress } from "./look.js";
import { afterMove, change, humanToMove, match, shownMoves, watch } from "./match.js";
import { animate } from "./motion.js";
import { drawOverlay } from "./overlay.js";
import { toggleCell } from "./setup.js";
import { centreOf, markSize, paint, piecesOf, placeOf, spotNamed, spotsOf, trace } from "./shapes.js";
import { setTip } from "./tip.js";

const frame = byId("board");
const showCursor = followKeys(frame, pick, () => hold(null));

let markup = "";
// The first spot of a move that takes two.
let held = null;

function show(m) {
  if (m.position.board !== markup) {
    markup = m.position.board;
    held = null;
    const [before, board] = [frame.firstElementChild, drawing(markup)];
    const [heat, ...layers] = ["heat", "hints", "tip", "odds", "cursor"].map((name) => svg("g", { class: `layer ${name}`, "aria-hidden": "true" }));
    // The faces and ink that are painted last, such as the dots at a line's ends, stay above the tints and the last move's ring too.
    const shapes = [...board.querySelectorAll(":scope > [transform]:not(.marked)")];
    board.append(heat, ...shapes.slice(shapes.findLastIndex((shape) => !shape.matches(":is(.cat, .mouse, .ink):not([data-spot])")) + 1), ...layers);
    frame.replaceChildren(board);
    frame.style.setProperty("--lines", board.querySelectorAll("text").length);
    describe(board, m.start.seats);
    dress(board);
    animate(before, board);
    showCursor();
  }
  frame.style.setProperty("--mover", `var(--seat${m.position.to_move})`);
  frame.style.setProperty("--last", `var(--seat${m.position.history[shownMoves(m) - 1]?.seat ?? 0})`);
  drawOverlay(frame.firstElementChild, m.placing ? [] : m.position.legal);
  hold(held);
  setTip("refusal", null);
}

// Names each spot, and what stands on it, for a screen reader.
function describe(board, seats) {
  const owners = new Map(piecesOf(board).map((piece) => [placeOf(piece), seats[Number(piece.classList.contains("seat1"))]]));
  for (const [i, spot] of spotsOf(board).entries()) {
    const content = owners.get(placeOf(spot)) ?? (spot.classList.contains("ink") ? "drawn" : "empty");
    const label = spot.classList.contains("bar") ? spot.dataset.spot : `${spot.dataset.spot}, ${content}`;
    Object.assign(spot, { id: `spot-${i}`, role: "button", ariaLabel: label });
  }
  if (spotsOf(board).length > 0) Object.assign(board, { role: "group", ariaLabel: null });
}

const choices = () => (humanToMove(match) ? match.position.legal.filter((legal) => legal.spots.length > 0) : []);

// Takes up the piece on a spot, or none, and marks what can be picked next.
function hold(name) {
  const board = frame.firstElementChild;
  const firsts = new Set(choices().map((legal) => legal.spots[0]));
  const onlyPiece = firsts.size === 1 && choices()[0].spots.length > 1 ? choices()[0].spots[0] : null;
  held = firsts.has(name) ? name : onlyPiece;
  const targets = held ? new Set(choices().filter((legal) => legal.spots[0] === held).map((legal) => legal.spots[1])) : firsts;
  const spots = spotsOf(board);
  for (const spot of spots) {
    const playable = Boolean(match.placing) || firsts.has(spot.dataset.spot) || targets.has(spot.dataset.spot);
    spot.classList.toggle("playable", playable);
    spot.ariaDisabled = !playable;
    spot.ariaPressed = spot.dataset.spot === held ? "true" : null;
  }
  const taken = new Set(piecesOf(board).map(placeOf));
  // Marks on most of the empty board would only be noise.
  const marked = [...targets].filter((target) => targets.size <= spots.length / 3 || taken.has(placeOf(spotNamed(board, target))));
  paint(board, "hints", [
    ...(held ? [trace(spotNamed(board, held), "held")] : []),
    ...marked.map((target) => spotNamed(board, target)).map((spot) => {
      const { x, y } = centreOf(spot);
      return taken.has(placeOf(spot)) ? trace(spot, "ring") : svg("circle", { class: "dot", cx: x, cy: y, r: markSize(board) * 0.4 });
    }),
  ]);
}

// Whatever the person does next makes a refusal stale, even one that is still on its way.
let actions = 0;

function forgetRefusal() {
  actions++;
  if (markup) setTip("refusal", null);
}

addEventListener("click", forgetRefusal, true);

// Says why a spot makes no move, unless the board has changed meanwhile.
async function explain(spots) {
  const asked = actions;
  const { game, seed, moves, position } = match;
  const { reason } = await ask("why", { game, seed, moves: moves.slice(0, shownMoves(match)), spots }).catch(() => ({}));
  if (reason && match.position === position && asked === actions) setTip("refusal", { text: `Not there: ${reason}.` });
}

function pick(name) {
  forgetRefusal();
  if (match.placing) return toggleCell(name);
  const isMade = ({ spots }) => spots.at(-1) === name && (spots.length === 1 || spots[0] === held);
  const made = choices().find(isMade);
  if (!made && humanToMove(match) && !choices().some(({ spots }) => spots[0] === name)) explain(held ? [held, name] : [name]);
  if (!made) return hold(name === held ? null : name);
  // A second click can come before the board has changed.
  const picked = match.position.board;
  change((m) => (m.position.board === picked && humanToMove(m) ? { ...afterMove(m, made.move), paused: false } : null));
}

watch(show);
