// Says what is happening, and offers the likeliest next step.

import { byId, capital, refill } from "./dom.js";
import { agentToMove, change, fresh, humanToMove, match, nameOf, placing, shownMoves, watch } from "./match.js";
import { human, isHuman } from "./seats.js";

const named = (m, seat, name) => capital(m.start.seats[seat]) + (name ? ` (${name})` : "");

const withName = (m, seat) => named(m, seat, nameOf(m, seat));

const playsAlone = (m) => !m.record && m.players.filter(isHuman).length === 1;

// Who made each of the moves that lead to the position on the board.
const movers = (m) => m.position.history.slice(0, shownMoves(m)).map(({ seat }, i) => (m.record ? nameOf(m, seat) : m.movers[i]));

// Who last moved for each seat, and which seat, if only one, was the person's.
function lastMovers(m) {
  const [all, seats] = [movers(m), m.position.history.slice(0, shownMoves(m)).map((played) => played.seat)];
  const names = [0, 1].map((seat) => all[seats.lastIndexOf(seat)] ?? nameOf(m, seat));
  return { names, yours: names[0] === names[1] ? -1 : names.indexOf(human.name) };
}

// Tells every move of the last turn, since a seat can move several times running.
function lastTurn(m) {
  const history = m.position.history.slice(0, shownMoves(m));
  if (history.length === 0) return "";
  const [{ seat }, { names, yours }, all] = [history.at(-1), lastMovers(m), movers(m)];
  const before = history.findLastIndex((played, i) => played.seat !== seat || all[i] !== names[seat]);
  const [turn, who] = [history.slice(before + 1), seat === yours ? "You" : named(m, seat, names[seat])];
  // The other rolls of the turn stand under the board.
  const { roll } = history.at(-1);
  // A turn that opens with a roll must not hide the move that it answers.
  const answered = before >= 0 && !history[before].roll && turn.every((played) => played.roll);
  if (roll) return `${answered ? `${lastTurn({ ...m, back: m.moves.length - before - 1 })} ` : ""}${who} rolled ${roll}.`;
  const moves = turn.slice(turn.findLastIndex((played) => played.roll) + 1).map((played) => played.move);
  return `${who} played ${moves.join(", ")}${history.length <= m.record?.opening ? ", drawn at random" : ""}.`;
}

function result(m, winner) {
  const [seat, { names, yours }] = [m.start.seats.indexOf(winner), lastMovers(m)];
  if (m.puzzle) return seat === m.puzzle.seat ? "Puzzle solved!" : "Not solved";
  if (seat < 0) return "A draw";
  if (yours >= 0) return seat === yours ? "You win!" : "You lose";
  return `A win for ${named(m, seat, names[seat])}`;
}

const playOn = ["Play from here", (m) => ({ ...fresh, moves: m.moves.slice(0, shownMoves(m)), movers: movers(m) })];

function describe(m) {
  const { to_move: seat, winner, legal, rolls, remark, history } = m.position;
  const again = humanToMove(m) && history[shownMoves(m) - 1]?.seat === seat && !m.start.dice && "The same seat moves again.";
  const [hint, mover] = [[lastTurn(m), remark || again].filter(Boolean).join(" "), capital(m.start.seats[seat])];
  if (m.placing) {
    return { phase: "placing", title: `Place: ${m.placing.name}`, hint: "Pick a cell to add it, and again to take it off.", offer: ["Done", (now) => placing(now, null)] };
  }
  if (winner || (m.record && m.back === 0 && m.record.winner)) {
    const title = result(m, winner || m.record.winner);
    return { phase: "over", title, hint, seat: m.start.seats.indexOf(winner) };
  }
  if (m.back > 0 || m.record) {
    return { phase: "review", title: `${withName(m, seat)} to ${rolls ? "roll" : "move"}`, hint: hint || "The start.", seat, offer: playOn };
  }
  if (humanToMove(m)) {
    const how = ["Pick a move under the board.", "Pick a place on the board.", "Pick a piece, and then where it goes."][Math.max(...legal.map(({ spots }) => spots.length))];
    return { phase: "human", title: playsAlone(m) ? `Your move, as ${m.start.seats[seat]}` : `${mover} to move`, hint: hint || how, seat };
  }
  if (agentToMove(m) && m.paused) return { phase: "paused", title: "Paused", hint: `${hint} ${withName(m, seat)} is next.`, seat };
  return { phase: "thinking", title: rolls ? `Rolling for ${m.start.seats[seat]}` : `${mover} is thinking`, hint, seat };
}

watch((m) => {
  const { phase, title, hint, seat, offer } = describe(m);
  document.body.dataset.phase = phase;
  refill(byId("status"), title, () => [title]);
  refill(byId("hint"), hint, () => [hint]);
  byId("status").className = seat >= 0 ? `seat${seat}` : "";
  Object.assign(byId("prompt"), { hidden: !offer, textContent: offer ? offer[0] : "" });
});

byId("prompt").addEventListener("click", async () => {
  // The button goes once it is used, and would take the keyboard's place with it.
  if (await change(describe(match).offer[1])) byId("board").focus({ preventScroll: true });
});
