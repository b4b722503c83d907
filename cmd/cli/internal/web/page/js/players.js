// Chooses who plays each seat, and how hard an agent searches.

import { byId, capital, html, refill } from "./dom.js";
import { change, watch } from "./match.js";
import { showChosen } from "./menus.js";
import { canPlay, human, offerOf } from "./seats.js";

// Lists agents for a select, in a group for each run. An agent that does not fit is shown, but off.
export function agentOptions(agents) {
  return [...Map.groupBy(agents, (agent) => agent.run)].map(([run, members]) =>
    html("optgroup", { label: run ? `Run ${run}` : "Built in" }, ...members.map(({ name, help, unfit, damaged }) =>
      html("option", { value: name, title: unfit ?? help, disabled: Boolean(unfit) }, unfit ? `${name} (${damaged ? "damaged" : "not on this board"})` : name))));
}

const wish = (seat, choose) => change((m) => ({ wishes: m.wishes.with(seat, choose(m.start, m.players[seat])) }));

// The usual opponent keeps its effort however it comes to be chosen.
const usual = (start, name) => (name === start.opponent.name ? start.opponent : { name });

async function setEffort(seat, input) {
  const { value } = input;
  const accepted = await wish(seat, (start, { name }) => (value === "" ? usual(start, name) : { name, effort: Math.round(value) }));
  if (!accepted || value === "") input.value = input.defaultValue;
}

function seatFields(seats, seat) {
  return html("div", { class: `player seat${seat}` },
    html("label", { for: `player${seat}` }, capital(seats[seat])),
    html("select", { id: `player${seat}`, change: ({ target: { value } }) => wish(seat, (start) => usual(start, value)) }),
    html("label", { class: "effort" }, html("span"), html("input", {
      id: `effort${seat}`, type: "number", min: 0, change: ({ target }) => setEffort(seat, target),
    })),
    html("select", {
      id: `level${seat}`, class: "level", "aria-label": `Level of ${seats[seat]}`,
      change: ({ target: { value } }) => wish(seat, (start, { name }) => (value ? { name, level: Number(value) } : usual(start, name))),
    }),
    html("p", { class: "note" }));
}

function levelOptions(count) {
  const remark = { 1: ", a beginner", [count]: ", the strongest" };
  const levels = Array.from({ length: count }, (_, i) => html("option", { value: i + 1 }, `Level ${i + 1}${remark[i + 1] ?? ""}`));
  return [html("option", { value: "" }, "No level: its best move"), ...levels];
}

function showPlayer(fields, player, offer) {
  const [, select, effort, level, note] = fields.children;
  showChosen(select, player.name);
  note.textContent = capital(offer?.help ?? "");
  refill(level, offer?.levels, () => levelOptions(offer?.levels ?? 0));
  level.hidden = !offer?.levels;
  showChosen(level, String(player.level ?? ""));
  effort.hidden = !offer?.effort || Boolean(player.level);
  if (effort.hidden) return;
  const { name, help, most, default: own } = offer.effort;
  const [label, input] = effort.children;
  label.textContent = name;
  effort.title = `${capital(help)}. At most ${most}.`;
  input.max = most;
  input.defaultValue = player.effort ?? own;
  if (input !== document.activeElement) input.value = input.defaultValue;
}

watch(({ start, players }) => {
  const panel = byId("players");
  refill(panel, start.seats, () => [0, 1].map((seat) => seatFields(start.seats, seat)));
  players.forEach((player, seat) => {
    // The menu itself is kept, so that a new checkpoint does not close it.
    const agents = start.agents.filter((agent) => agent.unfit || agent.seats.includes(seat));
    refill(byId(`player${seat}`), agents, () => [html("option", { value: human.name }, "You"), ...agentOptions(agents)]);
    showPlayer(panel.children[seat], player, offerOf(start, player.name));
  });
});

byId("swap").addEventListener("click", () => change(({ start, players, wishes }) => {
  const seat = players.findIndex((player, i) => !canPlay(start, player, 1 - i));
  if (seat >= 0) throw new Error(`${players[seat].name} plays only ${start.seats[seat]}, so the seats stay as they are.`);
  return { wishes: wishes.toReversed() };
}));
