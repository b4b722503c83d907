// @ts-check
// Draws a seat's chance of winning over a game. A click, or an arrow key, goes to that move.

import { byId, percent, refill, svg } from "./dom.js";
import { change, goTo, shownMoves } from "./match.js";

/** @typedef {{ count: number, chance: number, marked?: boolean }} Point The chance after that many moves. */

const chart = byId("chart");
const [width, height] = [280, 100];
// The margins hold the scales, and a dot at the very edge.
const frame = { x: -44, y: -12, width: width + 56, height: height + 34 };

/** @type {(m: import("./match.js").Match, points: Point[], seat: number) => void} */
export function drawChart(m, points, seat) {
  byId("chances").hidden = points.length === 0;
  if (points.length === 0) return;
  const x = (/** @type {number} */ count) => (width * count) / m.moves.length;
  const y = (/** @type {number} */ chance) => height * (1 - chance);
  const line = points.map(({ count, chance }) => `${x(count)},${y(chance)}`).join(" ");
  const shown = shownMoves(m);
  const { chance } = points.findLast(({ count }) => count <= shown) ?? points[0];
  const words = `${percent(chance)} ${shown > 0 ? `after move ${shown}` : "at the start"}`;
  byId("chart-title").textContent = `Chance of winning for ${m.start.seats[seat]}`;
  byId("chart-value").textContent = words;
  Object.assign(chart, { className: `seat${seat}`, ariaValueMax: m.moves.length, ariaValueNow: shown, ariaValueText: words });
  refill(chart, [points, shown], () => [svg("svg", { viewBox: Object.values(frame).join(" "), "aria-hidden": "true" },
    ...[0, 0.5, 1].map((mark) => svg("text", { x: -8, y: y(mark) + 4 }, percent(mark))),
    svg("text", { x: 0, y: height + 17, class: "first" }, "start"),
    svg("text", { x: width, y: height + 17 }, `move ${m.moves.length}`),
    svg("polygon", { points: `${x(points[0].count)},${height} ${line} ${x(points[points.length - 1].count)},${height}` }),
    svg("path", { class: "even", d: `M0 ${height / 2}H${width}` }),
    svg("polyline", { points: line }),
    svg("path", { class: "shown", d: `M${x(shown)} 0V${height}` }),
    ...points.filter(({ marked }) => marked).map((point) => svg("circle", { cx: x(point.count), cy: y(point.chance), r: 4 })))]);
}

chart.addEventListener("click", ({ clientX }) => {
  const box = chart.getBoundingClientRect();
  const share = (frame.x + (frame.width * (clientX - box.left)) / box.width) / width;
  void change((m) => goTo(m, Math.round(m.moves.length * Math.max(0, Math.min(1, share)))));
});

/** @type {Record<string, number | undefined>} */
const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity };

chart.addEventListener("keydown", (event) => {
  const step = steps[event.key];
  if (!step || event.altKey) return;
  event.preventDefault();
  void change((m) => goTo(m, Math.max(0, Math.min(m.moves.length, shownMoves(m) + step))));
});
