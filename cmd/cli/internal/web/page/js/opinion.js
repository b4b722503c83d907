// Shows a network's chance of winning for each seat, and its likeliest moves; or a table's Q values.

import { byId, capital, html, percent, refill } from "./dom.js";
import { change, nameOf, offerAt, watch } from "./match.js";
import { showChosen } from "./menus.js";
import { likeliest, valued } from "./overlay.js";
import { agentOptions } from "./players.js";
import { canAdvise } from "./seats.js";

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
  if (m.position.winner) return "The game is over. Step back to see where it turned.";
  const seat = [m.position.to_move, 1 - m.position.to_move].find((place) => offerAt(m, place)?.name === m.advisor);
  if (seat === undefined) return `The figures of ${m.advisor}, which ${m.record ? "did not play" : "is not playing"} this game.`;
  // A run may have trained on since the record was made.
  return m.record ? `The figures of ${m.advisor} as it is now. The record has ${nameOf(m, seat)} as ${m.start.seats[seat]}.` : `The figures of ${m.advisor}.`;
}

watch((m) => {
  const networks = m.start.agents.filter(canAdvise);
  byId("overlay").parentElement.open = m.overlay;
  byId("opinion-note").textContent = note(m);
  refill(byId("advisor"), networks, () => agentOptions(networks));
  showChosen(byId("advisor"), m.advisor);
  byId("advisor").hidden = networks.length < 2;
  const fromTable = m.position.legal[0]?.q !== undefined;
  byId("opinion").replaceChildren(...(fromTable ? tableOpinion(m) : m.position.chance === undefined ? [] : opinion(m)));
});

byId("overlay").addEventListener("click", (event) => {
  event.preventDefault();
  change((m) => ({ overlay: !m.overlay }));
});
byId("advisor").addEventListener("change", ({ target: { value } }) => change(() => ({ wishedAdvisor: value })));
