/**
 * Judges each claim of a finished game against the truth at the moment that it was made.
 *
 * @import { Tagged } from "../../../../static/js/game.js"
 *
 * @typedef {object} Verdict
 * @property {"lie" | "guess" | "stale" | "lucky" | "never_held" | "no_longer_held" | "never_seen"} kind Of a
 *   shadow: they had seen another tile there; had not looked; had seen this one, before it was moved or taken;
 *   had seen another, and yet were right.
 * @property {string} [truth] The tile that lay in the shadow.
 */

/**
 * @param {Tagged[]} events All that the ghost observed.
 * @param {Record<number, Tagged[]>} histories The same for each seat that made a claim or took a tile.
 * @param {Record<string, string>} lastTiles What lay in each shadow at the end.
 * @returns {(Verdict | null)[]} For each claim, in order.
 */
export function falseClaims(events, histories, lastTiles) {
  const minds = new Map(
    Object.entries(histories).map(([seat, history]) => [Number(seat), recollect(Number(seat), history)]),
  );
  const truths = tilesAtClaims(events, lastTiles, (seat) => minds.get(seat)?.taken.pop());
  return events
    .filter(({ type }) => type === "claimed")
    .map(({ seat, tile, shadow, held }, n) => {
      const knew = minds.get(seat)?.atClaims[n];
      const truth = truths[n];
      if (!knew) return null;
      if (held) return knew.holds ? null : { kind: knew.everHeld ? "no_longer_held" : "never_held" };
      if (!shadow) return knew.everSeen ? null : { kind: "never_seen" };
      if (!truth) return null;
      if (truth === tile) return knew.there && knew.there !== tile ? { kind: "lucky", truth } : null;
      return { kind: knew.there === tile ? "stale" : knew.there ? "lie" : "guess", truth };
    });
}

/**
 * Winds the house back from its end.
 *
 * @param {Tagged[]} events
 * @param {Record<string, string>} lastTiles
 * @param {(seat: number) => string | undefined} untake The latest tile that a seat took, then the one before.
 * @returns {(string | null)[]} What lay in each claim's shadow: null before the tiles were laid.
 */
function tilesAtClaims(events, lastTiles, untake) {
  /** @type {Record<string, string | undefined>} */
  const tiles = { ...lastTiles };
  const truths = [];
  let laid = true;
  for (const event of [...events].reverse()) {
    const { type, shadow, one, other } = event;
    if (type === "claimed") truths.unshift(laid ? (tiles[shadow] ?? "blank") : null);
    else if (type === "tiles_swapped") [tiles[one], tiles[other]] = [tiles[other], tiles[one]];
    else if (type === "tile_taken") tiles[shadow] = untake(event.seat);
    else if (type === "tile_destroyed") tiles[shadow] = event.tile;
    else if (type === "diary_found") tiles[shadow] = `diary_${event.number}`;
    else if (type === "blank_laid" || type === "tile_left") tiles[shadow] = undefined;
    else if (type === "bones_placed") laid = false;
  }
  return truths;
}

/**
 * What a seat knew of each claim as it was made, and the tiles that it took.
 *
 * @param {number} seat
 * @param {Tagged[]} history
 */
function recollect(seat, history) {
  /** @type {Map<string, string | undefined>} What they last saw in each shadow. */
  const there = new Map();
  /** @type {Map<string, number>} How many they hold, of each tile that they ever did. */
  const held = new Map();
  const seen = new Set();
  /** @type {(string | undefined)[]} */
  const taken = [];
  const atClaims = [];
  for (const event of history) {
    const { type, shadow, tile } = event;
    if (type === "claimed") {
      const [holds, everHeld, everSeen] = [Boolean(held.get(tile)), held.has(tile), seen.has(tile)];
      atClaims.push({ there: there.get(shadow), holds, everHeld, everSeen });
      continue;
    }
    const own = event.seat === seat;
    if (type === "tile_taken" && own) taken.push(there.get(shadow));
    for (const [moved, count] of handChanges(event, own, there.get(shadow))) {
      if (moved) held.set(moved, (held.get(moved) ?? 0) + count);
      seen.add(moved);
    }
    for (const [place, found] of sightings(event)) {
      there.set(place, found);
      seen.add(found);
    }
    const named = [tile, event.returned_tile, type === "struck" && event.weapon, USED_OPENLY[type]];
    for (const shown of [...named, ...(Array.isArray(event.tiles) ? event.tiles : [])]) seen.add(shown);
  }
  return { atClaims, taken };
}

/** @type {Record<string, string>} */
const USED_OPENLY = { charmed: "charm", extinguished: "extinguisher" };

/**
 * @param {Tagged} event
 * @returns {[shadow: string, tile: string | undefined][]} No tile: they know that what they saw has gone.
 */
function sightings({ type, shadow, tile, tiles }) {
  if (["saw", "tile_revealed", "tile_left_was", "left_face_up"].includes(type)) return [[shadow, tile]];
  if (type === "room_seen") return Object.entries(tiles).map(([place, found]) => [place, found ?? "blank"]);
  if (["blank_laid", "tile_taken", "tile_destroyed", "diary_found"].includes(type))
    return [[shadow, "blank"]];
  return type === "tile_left" ? [[shadow, undefined]] : [];
}

/**
 * @param {Tagged} event
 * @param {boolean} own Whether the seat did it.
 * @param {string | undefined} found What the seat last saw in the event's shadow.
 * @returns {[tile: string | undefined, change: number][]}
 */
function handChanges({ type, tile, ...event }, own, found) {
  if (type === "tile_given_was") return [[tile, own ? -1 : 1]];
  if (type === "tile_left_was") return [[tile, -1]];
  if (!own) return [];
  if (type === "inherited") return event.tiles.map((/** @type {string} */ heirloom) => [heirloom, 1]);
  if (type === "robbed_of")
    return [
      [tile, -1],
      [event.returned_tile, 1],
    ];
  if (type === "tile_taken") return [[found, 1]];
  if (type === "code_guessed" && event.right) return [["key", 1]];
  return [[type === "struck" ? event.weapon : USED_OPENLY[type], -1]];
}
