// @ts-check
// Loads the parts of the page, and opens the first game.

import "./autoplay.js";
import "./board.js";
import "./ending.js";
import "./greeting.js";
import "./hint.js";
import "./opinion.js";
import "./outlook.js";
import "./players.js";
import "./records.js";
import "./review.js";
import "./status.js";
import "./timeline.js";
import { firstBoardOf, games } from "./games.js";
import { addressedGame } from "./link.js";
import { changeQuietly, opening } from "./match.js";
import { persist } from "./network.js";
import { followRuns } from "./runs.js";
import { hadOverlay, resumingLatest } from "./shelf.js";
import { load, save } from "./storage.js";

// A panel that was left open opens again.
for (const fold of document.querySelectorAll("details")) {
  if (!fold.id) continue;
  fold.open = load("localStorage", `open ${fold.id}`) ?? false;
  fold.addEventListener("toggle", () => save("localStorage", `open ${fold.id}`, fold.open));
}

const [firstRun] = await persist(followRuns);
// A link opens with no figures on the board.
const overlay = hadOverlay && (history.state !== null || !location.search);
for (const first of [await addressedGame(), resumingLatest(), firstRun && opening(firstRun.game), opening(firstBoardOf(games[0].name))]) {
  if (first && (await changeQuietly(() => ({ ...first, overlay })))) break;
}
