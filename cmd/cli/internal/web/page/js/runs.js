// Shows the runs given to pounce serve, and follows them as they grow. The server writes the view, which
// is that of pounce report, and a shadow tree keeps its style apart from the page's.

import { ask } from "./api.js";
import { byId, capital, html } from "./dom.js";
import { change, changeQuietly, opening } from "./match.js";
import { against } from "./seats.js";

const pollMilliseconds = 2000;

const view = html("div");
let runs = [];
let checkpoints = "";

// An experiment plays as its first seed that can.
const playable = (name) => runs.find((run) => run.checkpoints.length > 0 && `${run.name}/`.startsWith(`${name}/`));

view.addEventListener("click", async ({ target }) => {
  const run = target.matches("button") && playable(target.parentElement.dataset.run);
  if (!run) return;
  const best = run.checkpoints[0];
  await change(() => ({ ...opening(run.game), start: null, wishes: against({ name: best }) }));
  scrollTo(0, 0);
});

const outline = (node) => [node.nodeName, node.nodeValue,
  ...[...(node.attributes ?? [])].filter(({ name }) => name !== "open").map(({ name, value }) => `${name}=${value}`)].join();

// Replaces only what has changed, so that focus, selected text and open details survive.
function patch(old, fresh) {
  const children = [...fresh.childNodes];
  while (old.childNodes.length > children.length) old.lastChild.remove();
  children.forEach((child, i) => {
    const before = old.childNodes[i];
    if (!before) old.append(child);
    else if (outline(before) === outline(child)) patch(before, child);
    else before.replaceWith(child);
  });
}

function show(reply) {
  runs = reply.runs;
  // The server has escaped the text in it.
  const fresh = new DOMParser().parseFromString(reply.view, "text/html").body;
  for (const heading of fresh.querySelectorAll("[data-run]")) {
    if (playable(heading.dataset.run)) heading.append(html("button", {}, "Play against it"));
  }
  patch(view, fresh);
  byId("runs-note").textContent = "";

  const latest = JSON.stringify(runs);
  // Without its start, the match asks again which agents there are.
  if (checkpoints && latest !== checkpoints) changeQuietly(() => ({ start: null }));
  checkpoints = latest;
}

async function poll() {
  try {
    if (!document.hidden) show(await ask("runs"));
  } catch (error) {
    byId("runs-note").textContent = `${capital(error.message)}.`;
  }
  setTimeout(poll, pollMilliseconds);
}

// Returns the runs as they first stand, but for those that have not begun.
export async function followRuns() {
  const first = await ask("runs");
  if (!first.view) return [];
  byId("view").attachShadow({ mode: "open" }).append(html("link", { rel: "stylesheet", href: "css/report.css" }), view);
  byId("runs").hidden = byId("runs-link").hidden = false;
  show(first);
  setTimeout(poll, pollMilliseconds);
  return first.runs.filter((run) => run.game);
}
