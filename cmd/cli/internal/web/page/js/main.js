// Loads the parts of the page, and opens the first game.

import "./autoplay.js";
import "./board.js";
import "./hint.js";
import "./opinion.js";
import "./outlook.js";
import "./players.js";
import "./records.js";
import "./review.js";
import "./status.js";
import "./timeline.js";
import { games } from "./games.js";
import { changeQuietly, opening } from "./match.js";
import { followRuns } from "./runs.js";
import { resumingLatest } from "./shelf.js";

function linkedGame() {
  // In a spec a + joins cells, and is never a space.
  const query = new URLSearchParams(location.search.replaceAll("+", "%2B"));
  history.replaceState(null, "", location.pathname);
  return query.has("game") && { ...opening(query.get("game")), ...(query.has("seed") && { seed: Number(query.get("seed")) }) };
}

const [firstRun] = await followRuns();
for (const first of [linkedGame(), resumingLatest(), firstRun && opening(firstRun.game), opening(games[0].name)]) {
  if (first && (await changeQuietly(() => first))) break;
}
