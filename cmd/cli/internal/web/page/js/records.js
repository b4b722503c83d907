// Opens a file of pounce eval --record, and puts its games on the table.

import { ask } from "./api.js";
import { byId, html, revealBoard } from "./dom.js";
import { change, changeQuietly, match, opening, watch } from "./match.js";
import { complain } from "./notice.js";
import { resumingLatest } from "./shelf.js";
import { load, save } from "./storage.js";

// The server's limit, checked here too: a browser reports an upload that is cut short as no answer.
const mostMegabytes = 16;
const pageLength = 100;

const list = byId("record-games");
let games = [];

function verdict({ winner, seat }) {
  if (winner === "draw") return "drew";
  if (!winner || !seat) return winner ? `${winner} won` : "";
  return winner === seat ? "won" : "lost";
}

const showing = (record) => ({ ...opening(record.start), moves: record.moves, back: record.moves.length, record });

async function show(record) {
  if (await change(() => showing(record))) revealBoard();
}

// A file may lack any column but the start and the moves.
function row(record) {
  const who = [record.agent, record.seat].filter(Boolean).join(" as ") || record.start;
  const against = record.opponent ? `against ${record.opponent}, ` : "";
  return html("li", {}, html("button", { "data-place": record.place, click: () => show(record) },
    html("span", { class: "place" }, String(record.place)),
    html("span", {}, who, html("small", {}, `${against}${record.moves.length} moves`)),
    html("span", { class: record.seat ? `verdict ${verdict(record)}` : "verdict" }, verdict(record))));
}

function listMore() {
  const wanted = games.filter((record) => ["", verdict(record)].includes(byId("record-filter").value));
  list.append(...wanted.slice(list.children.length, list.children.length + pageLength).map(row));
  byId("record-more").hidden = list.children.length === wanted.length;
  byId("record-none").hidden = wanted.length > 0;
  markCurrent(match);
}

function listAfresh() {
  list.replaceChildren();
  listMore();
}

function markCurrent(m) {
  document.body.classList.toggle("recorded", Boolean(m.record));
  for (const button of list.querySelectorAll("button")) button.ariaCurrent = Number(button.dataset.place) === m.record?.place;
}

function listFile(file) {
  games = file.games;
  byId("record-name").textContent = `${file.name}, ${games.length.toLocaleString()} ${games.length === 1 ? "game" : "games"}`;
  byId("record-filter").value = "";
  byId("record").hidden = false;
  listAfresh();
}

async function open(file) {
  if (file.size > mostMegabytes << 20) throw new Error(`it is larger than the limit of ${mostMegabytes} MB: record fewer games`);
  const read = { name: file.name, games: (await ask("record", file)).map((record, i) => ({ ...record, place: i + 1 })) };
  const [first] = read.games;
  // If the first game cannot be played through, its start stands under the refusal.
  if (!(await change(() => showing(first))) && !(await changeQuietly(() => showing({ ...first, moves: [], winner: "" })))) return;
  if (!save("sessionStorage", "file", read)) save("sessionStorage", "file", null);
  listFile(read);
  revealBoard();
}

watch((m) => {
  // A reload, or the browser's Back, may bring a recorded game without its list.
  if (m.record && !games.some(({ place, start }) => place === m.record.place && start === m.record.start)) {
    listFile(load("sessionStorage", "file") ?? { name: "Too large to keep whole through a reload", games: [m.record] });
  }
  if (m.record) byId("record").hidden = false;
  markCurrent(m);
});

byId("open-record").addEventListener("click", () => byId("record-file").click());
byId("record-file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (file) await open(file).catch((error) => complain(`${file.name}: ${error.message}`));
  // The same file can then be chosen again.
  target.value = "";
});
byId("record-filter").addEventListener("change", listAfresh);
byId("record-more").addEventListener("click", listMore);
byId("close-record").addEventListener("click", () => {
  byId("record").hidden = true;
  change((m) => m.record && (resumingLatest() ?? opening(m.game)));
});
