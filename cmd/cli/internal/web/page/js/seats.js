// @ts-check
// Turns who was wished for each seat into who plays it on this board. A wish outlasts a board that
// it cannot play, so its player comes back with the next one that it can.

/**
 * @typedef {{ name: string, effort?: number, level?: number }} Player As the server names it. A person has no name.
 * @typedef {Partial<Player> & { difficulty?: string, anySeat?: boolean }} Wish A difficulty with no name leaves the agent to the server.
 * @typedef {{ name: string, run: string, seats: number[], network: boolean, table: boolean, levels?: number, starts?: boolean, damaged?: boolean }} Offer
 *
 * @typedef {object} Start The server's account of a start position.
 * @property {string} game
 * @property {string} fixed A spec whose only start is this one.
 * @property {string[]} seats
 * @property {Offer[]} agents
 * @property {Player} opponent
 * @property {Record<string, Player>} graded The opponent at each difficulty.
 * @property {boolean} random
 * @property {boolean} dice
 * @property {boolean} solvable
 * @property {string} [warning]
 */

export const human = { name: "" };

export const difficulties = ["easy", "medium", "hard"];

/** @param {Wish} wish */
export const isHuman = (wish) => wish.name === human.name;

/** @type {(start: Start, name?: string) => Offer | undefined} */
export const offerOf = (start, name) => start.agents.find((agent) => agent.name === name);

/** @type {(start: Start, wish: Wish, seat: number) => boolean} */
export const canPlay = (start, wish, seat) => !wish.name || Boolean(offerOf(start, wish.name)?.seats.includes(seat));

/** @param {Offer} [offer] */
export const canAdvise = (offer) => offer?.network || offer?.table;

/**
 * Wishes for a game against an agent whose seat is still open.
 * @type {(opponent: Wish) => Wish[]}
 */
export const against = (opponent) => [human, { ...opponent, anySeat: true }];

/**
 * The person starts, unless the opponent has trained the first seat alone.
 * @type {(start: Start, wishes: Wish[]) => Wish[]}
 */
export function seated(start, wishes) {
  const { anySeat, ...opponent } = wishes[1];
  if (!anySeat) return wishes;
  return offerOf(start, opponent.name ?? start.opponent.name)?.starts ? [opponent, wishes[0]] : [wishes[0], opponent];
}

/**
 * A wish that cannot play has a stand-in: another checkpoint of its run, or else the usual opponent at about its level.
 * @type {(start: Start, wish: Wish, seat: number) => Player}
 */
export function playerOf(start, wish, seat) {
  const { difficulty, level = Infinity } = wish;
  const usual = start.graded[difficulty ?? (level < 3 ? "easy" : level < 7 ? "medium" : "hard")];
  const run = offerOf(start, wish.name)?.run;
  const name = canPlay(start, wish, seat) ? wish.name : start.agents.find((agent) => run && agent.run === run && agent.seats.includes(seat))?.name;
  return name === undefined ? usual : { ...(difficulty ? usual : wish), name };
}

/**
 * Says which wishes have a stand-in, and why.
 * @type {(start: Start, wishes: Wish[], players: Player[]) => string[]}
 */
export const standIns = (start, wishes, players) => wishes.flatMap((wish, seat) => {
  const offer = offerOf(start, wish.name);
  const reason = offer?.damaged ? "is damaged" : offer ? "cannot play this board" : "is no longer there";
  return canPlay(start, wish, seat) ? [] : [`${wish.name} ${reason}, so ${players[seat].name} now plays ${start.seats[seat]}.`];
});

/**
 * Finds the offer for an agent as a record names it: with options, and a checkpoint by its path or its run's.
 * @type {(start: Start, spec?: string) => Offer | undefined}
 */
export function recordedOffer(start, spec = "") {
  const name = spec.replace(/:\w+=.*$/, "");
  const path = `/${name}`.replaceAll("\\", "/").replace(/\/checkpoints(?=\/[^/]+$)|\.safetensors$|\/$/g, "");
  return offerOf(start, name) ?? start.agents.find((offer) => offer.run && [path, `${path}/best`].some((whole) => whole.endsWith(`/${offer.name}`)));
}
