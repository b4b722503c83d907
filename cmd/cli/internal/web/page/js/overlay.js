// Paints a network's move probabilities, or a table's Q values, on the board: a tint on a spot, or an arrow between two.

import { percent, svg } from "./dom.js";
import { centreOf, markSize, paint, piecesOf, placeOf, spotNamed, trace } from "./shapes.js";

const faintest = 0.005;
const mostLabels = 8;

const between = (from, to, share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });

export function arrow(from, to, size) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const [tail, tip] = [length * 0.3, length - size * 0.8];
  const [neck, half] = [tip - size * 0.9, size * 0.22];
  return svg("path", {
    d: `M${tail} ${-half}H${neck}V${-3 * half}L${tip} 0 ${neck} ${3 * half}V${half}H${tail}Z`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
  });
}

function label({ x, y }, text, size) {
  const width = size * (0.5 * text.length + 0.85);
  return svg("g", { transform: `translate(${x} ${y})` },
    svg("rect", { x: -width / 2, y: -size * 0.62, width, height: size * 1.24, rx: size * 0.62 }),
    svg("text", { dy: ".35em", "font-size": size * 0.82 }, text));
}

export const likeliest = (legal) => legal.filter((move) => move.probability >= faintest).sort((a, b) => b.probability - a.probability);

// A table's moves, the best first. A move's tint grows with its lead over the worst.
export function valued(legal) {
  if (!legal.some((move) => move.q)) return [];
  const moves = legal.toSorted((a, b) => b.q - a.q);
  const [most, least] = [moves[0].q, moves.at(-1).q];
  const weight = (q) => 0.6 * (most > least ? (q - least) / (most - least) : 0.5) ** 4;
  return moves.map((move) => ({ ...move, probability: weight(move.q), text: `${move.q > 0 ? "+" : ""}${move.q.toFixed(2)}` }));
}

export function drawOverlay(board, legal) {
  const size = markSize(board);
  const [tints, labels] = [[], []];
  const taken = new Set(piecesOf(board).map(placeOf));
  const moves = [...likeliest(legal), ...valued(legal)].filter((move) => move.spots.length > 0);
  for (const { spots: names, probability, text = percent(probability) } of moves) {
    const spots = names.map((name) => spotNamed(board, name));
    const [from, to] = [centreOf(spots[0]), centreOf(spots.at(-1))];
    const tint = spots.length === 1 ? trace(spots[0], "tint") : arrow(from, to, size);
    // A piece keeps its colour, so its spot is only outlined.
    const outlined = spots.length === 1 && taken.has(placeOf(spots[0]));
    tint.classList.toggle("outlined", outlined);
    // A thin mark needs more ink than a whole spot to be seen.
    const least = outlined || spots.length > 1 ? 0.2 : 0;
    tint.setAttribute("opacity", least + 0.75 * Math.sqrt(probability));
    tints.push(tint);
    // Of two moves that end on one spot, each keeps its label on the side that it comes from.
    const shared = moves.filter((move) => move.spots.at(-1) === names.at(-1)).length > 1;
    if (labels.length < mostLabels) labels.push(label(between(from, to, shared ? 0.6 : 1), text, size));
  }
  paint(board, "heat", tints);
  paint(board, "odds", labels.reverse());
}
