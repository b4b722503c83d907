// Shows a network's chance of winning for each seat, and its likeliest moves; or a table's Q values.

import { byId, capital, html, percent, refill } from "./dom.js";
import { canAdvise, change, watch } from "./match.js";
import { likeliest, valued } from "./overlay.js";
import { agentOptions } from "./players.js";

const mostListed = 5;

function bar(kind, share) {
  const filled = html("span");
  filled.style.width = `${100 * share}%`;
  return html("span", { class: `bar ${kind}`, "aria-hidden": "true" }, filled);
}

function opinion({ position, start }) {
  const first = Math.round(100 * (position.to_move === 0 ? position.chance : 1 - position.chance)) / 100;
  const share = (seat, chance) => html("span", {}, html("b", {}, percent(chance)), capital(start.seats[seat]));
  return [
    html("h3", { title: "The network's own estimate, with no search. A draw counts as half." }, "Chance of winning"),
    html("div", { class: "shares" }, share(0, first), share(1, 1 - first)),
    bar("seats", first),
    html("h3", {}, position.rolls ? "A roll is due." : `Likeliest moves for ${start.seats[position.to_move]}`),
    html("ol", { class: "likeliest" }, ...likeliest(position.legal).slice(0, mostListed).map(({ move, probability }) =>
      html("li", {}, html("code", {}, move), bar("odds", probability), percent(probability)))),
  ];
}

function tableOpinion({ position, start }) {
  const moves = valued(position.legal);
  if (moves.length === 0) return [html("p", { class: "note" }, "Every move here has a Q of 0: the table has not met this position, or finds nothing to choose.")];
  return [
    html("h3", {}, `Q for ${start.seats[position.to_move]}, from -1 (a loss) to +1 (a win)`),
    html("ol", { class: "likeliest" }, ...moves.slice(0, mostListed).map(({ move, q, text }) =>
      html("li", {}, html("code", {}, move), bar("odds", (1 + q) / 2), text))),
  ];
}

function note(m) {
  if (!m.advisor) return "No network or table fits this board. Train one, and give its directory to pounce serve.";
  if (!m.overlay) return "Switch on to see a network's move probabilities and chance of winning, or a table's Q values.";
  if (m.position.winner) return "The game is over. Step back to see where it turned.";
  const seated = m.record ? [m.record.agent, m.record.opponent] : m.players.map((player) => player.name);
  return `The figures of ${m.advisor}${seated.includes(m.advisor) ? "" : ", which is not playing this game"}.`;
}

watch((m) => {
  const on = m.overlay && m.advisor !== "";
  const networks = m.start.agents.filter(canAdvise);
  Object.assign(byId("overlay"), { checked: on, disabled: !m.advisor });
  byId("opinion-note").textContent = note(m);
  refill(byId("advisor"), networks, () => agentOptions(networks));
  Object.assign(byId("advisor"), { value: m.advisor, hidden: !on || networks.length < 2 });
  const fromTable = m.position.legal[0]?.q !== undefined;
  byId("opinion").replaceChildren(...(fromTable ? tableOpinion(m) : m.position.chance === undefined ? [] : opinion(m)));
});

byId("overlay").addEventListener("change", ({ target: { checked } }) => change(() => ({ overlay: checked })));
byId("advisor").addEventListener("change", ({ target: { value } }) => change(() => ({ wishedAdvisor: value })));
