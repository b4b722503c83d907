// Loads the parts of the page, and opens the first game.

import "./autoplay.js";
import "./board.js";
import "./hint.js";
import "./opinion.js";
import "./outlook.js";
import "./players.js";
import "./puzzle.js";
import "./review.js";
import "./status.js";
import "./timeline.js";
import { games } from "./games.js";
import { linkedGame, reloaded } from "./link.js";
import { changeQuietly, familyOf, firstBoardOf, opening } from "./match.js";
import { resumingRecord } from "./records.js";
import { followRuns } from "./runs.js";
import { resumingLatest } from "./shelf.js";

const [firstRun] = await followRuns();
// Another site, with other games, may have had this address.
const latest = resumingLatest();
const known = latest && games.some(({ name }) => name === familyOf(latest));
for (const first of [linkedGame(), reloaded && resumingRecord(), known && latest, firstRun && opening(firstRun.game), opening(firstBoardOf(games[0].name))]) {
  if (first && (await changeQuietly(() => first))) break;
}
