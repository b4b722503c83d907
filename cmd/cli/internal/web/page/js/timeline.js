// Lists the moves, and goes back and forth among them: undo, replay, pause and single steps.

import { allow, byId, html, refill } from "./dom.js";
import { afterMove, agentToMove, change, fresh, goTo, humanToMove, match, shownMoves, watch } from "./match.js";
import { isHuman } from "./seats.js";

// Takes back the person's last move and the replies and rolls that followed, or one move of two agents.
function undo(m) {
  const watching = !m.players.some(isHuman);
  const last = m.position.history.slice(0, shownMoves(m)).findLastIndex(({ seat, roll }) => !roll && (watching || isHuman(m.players[seat])));
  return m.record || last < 0 ? null : { ...fresh, moves: m.moves.slice(0, last), movers: m.movers.slice(0, last), paused: watching };
}

function playButton(m) {
  if (m.replaying) return ["Pause", { replaying: false }];
  if (agentToMove(m) && m.paused) return ["Resume", { paused: false }];
  if (agentToMove(m) && !m.players.some(isHuman)) return ["Pause", { paused: true, pauseAfterMove: false }];
  return ["Replay", m.moves.length > 0 ? { back: m.back || m.moves.length, replaying: true } : null];
}

// Each button's edit, which is null when the button has nothing to do.
const buttons = {
  undo,
  "to-start": (m) => goTo(m, 0),
  "step-back": (m) => goTo(m, shownMoves(m) - 1),
  play: (m) => playButton(m)[1],
  "step-on": (m) => (agentToMove(m) && m.paused ? { paused: false, pauseAfterMove: true } : goTo(m, shownMoves(m) + 1)),
  "to-end": (m) => goTo(m, m.moves.length),
};

function showMoves(m) {
  const list = byId("moves");
  refill(list, m.position.history, () => m.position.history.map(({ move, seat, roll }, i) =>
    html("li", {}, html("button", { class: `seat${seat}${roll ? " roll" : ""}`, click: () => change((now) => goTo(now, i + 1)) }, move))));
  const items = [...list.querySelectorAll("button")];
  items.forEach((button, i) => {
    button.ariaCurrent = i === shownMoves(m) - 1;
    // The list is one stop of the Tab key; the slider goes through it.
    button.tabIndex = i === shownMoves(m) - 1 ? 0 : -1;
  });
  list.scrollTop = (items[shownMoves(m) - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}

// Labels the listed moves, each with its remark if it has one.
export function markMoves(m, remarks) {
  byId("moves").querySelectorAll("button").forEach((button, i) => {
    const [{ move, seat }, remark] = [m.position.history[i], remarks[i]];
    button.ariaLabel = `Move ${i + 1}, ${m.start.seats[seat]}: ${move}${remark ? `, ${remark}` : ""}`;
    if (remark) button.dataset.remark = remark;
    else delete button.dataset.remark;
  });
}

function showTyping(m) {
  const names = m.position.legal.map((legal) => legal.move);
  byId("typed-move").placeholder = names.length > 0 ? `Such as ${names[0]}` : "";
  byId("typed").hidden = Boolean(m.record);
  allow(byId("typed").lastElementChild, humanToMove(m));
}

watch((m) => {
  for (const [id, edit] of Object.entries(buttons)) allow(byId(id), edit(m) !== null);
  byId("play").textContent = playButton(m)[0];
  Object.assign(byId("scrub"), { max: m.moves.length, value: shownMoves(m) });
  byId("progress").textContent = `${shownMoves(m)} / ${m.moves.length}`;
  showMoves(m);
  showTyping(m);
});

for (const [id, edit] of Object.entries(buttons)) byId(id).addEventListener("click", () => change(edit));

// A drag fires faster than the server answers, so all its changes go to the latest value.
let scrubbedTo = 0;
byId("scrub").addEventListener("input", ({ target }) => {
  scrubbedTo = target.valueAsNumber;
  change((m) => goTo(m, scrubbedTo));
});

// Only a move that was played leaves the field, and what was typed after it stays.
byId("typed").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [input, { position }] = [byId("typed-move"), match];
  const move = input.value;
  let played = false;
  const accepted = await change((m) => {
    played = m.position === position && humanToMove(m);
    return played ? { ...afterMove(m, move), paused: false } : null;
  });
  if (accepted && played && input.value.startsWith(move)) input.value = input.value.slice(move.length);
  else if (!accepted && input.value === move) input.select();
});
