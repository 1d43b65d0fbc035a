/**
 * Events as plain sentences. An event's message is `log.<type>`, and may name any of its fields.
 *
 * @import { Scene } from "../scene.js"
 * @import { Claim, Tagged } from "../view.js"
 */

import { has, list, t } from "../../../../static/js/kit.js";
import * as names from "../parts/names.js";

/** @type {Record<string, (event: Tagged) => string | null>} Adds to the key; `null` is no sentence at all. */
const VARIANTS = {
  answered: ({ item }) => item,
  code_guessed: ({ right }) => (right ? "right" : "wrong"),
  conceded: ({ on }) => (on ? "on" : "off"),
  died: ({ cause }) => cause,
  eyes_opened: () => "again",
  forecasts_settled: ({ right }) => (right.length > 0 ? "right" : null),
  haunted: ({ sound }) => sound,
  item_used: ({ room }) => (room ? "room" : "plain"),
  left_face_up: ({ tile }) => (tile === "blank" ? "blank" : null),
  listened: ({ in_code }) => (in_code ? "in" : "out"),
  loot_seen: ({ tile }) => (tile ? "tile" : null),
  power_drawn: ({ kept }) => (kept ? "kept" : "lost"),
  robbed: ({ item }) => (item ? "item" : "tile"),
  robbed_of: ({ tile, returned_tile }) =>
    tile && returned_tile ? "both" : tile ? "lost" : returned_tile ? "got" : null,
  saw: ({ tile }) => (tile === "blank" ? "nothing" : "tile"),
  screamed: ({ kept }) => (kept > 0 ? "kept" : "plain"),
  turn_began: ({ again }) => (again ? "again" : null),
  won: ({ result }) => result,
};

const GRAVE = new Set([
  ...["noise", "timed_out", "screamed", "died", "ghosts_shown", "power_shown", "power_played", "robbed"],
  ...["phone_rang", "haunted", "her_turn_began", "mary_shown", "peek_demanded"],
]);
const HOPEFUL = new Set([
  "diary_found",
  "saw",
  "answered",
  "listened",
  "spared",
  "claimed",
  "hakobito_destroyed",
]);

/** @type {Record<string, (value: any, scene: Scene) => string | number>} How each field is put into words. */
const FIELDS = {
  seat: (seat, { table }) => table.name(seat),
  to: (seat, { table }) => table.name(seat),
  giver: (seat, { table }) => table.name(seat),
  seats: (seats, { table }) => list(seats.map(table.name)),
  right: (seats, { table }) => (Array.isArray(seats) ? list(seats.map(table.name)) : ""),
  ghosts: (seats, scene) => list(seats.map((/** @type {number} */ seat) => names.ghostName(scene, seat))),
  room: names.roomName,
  one: names.placeName,
  other: names.placeName,
  door: names.doorName,
  tile: names.tileName,
  weapon: names.tileName,
  returned_tile: (tile) => (typeof tile === "string" ? names.tileName(tile) : ""),
  item: names.itemName,
  power: names.powerName,
  code: names.codeName,
  reply: (reply) => t(`reply.${reply}`),
  slot: (slot) => slot + 1,
};

/**
 * @param {Scene} scene
 * @param {Record<string, any>} event
 */
export function wordsFor(scene, event) {
  const fields = Object.entries(event).filter(([, value]) => value !== null);
  const words = Object.fromEntries(
    fields.map(([field, value]) => [field, FIELDS[field]?.(value, scene) ?? value]),
  );
  const place = event.shadow ?? event.place;
  const things = [
    ...(event.items ?? []).map(names.itemName),
    ...(Array.isArray(event.tiles) ? event.tiles : []).map(names.tileName),
  ];
  return { ...words, ...(typeof place === "string" && names.placeWords(place)), things: list(things) };
}

/** @type {(scene: Scene, seat: number, intent: Tagged) => string} */
export const intentSentence = (scene, seat, intent) =>
  t(`intent.${intent.type}`, wordsFor(scene, { ...intent, seat }));

/** @type {(scene: Scene, claim: Claim | Tagged) => string} */
export const claimSentence = (scene, claim) =>
  t(`log.claimed.${claim.shadow ? "there" : claim.held ? "held" : "seen"}`, wordsFor(scene, claim));

/**
 * @param {Scene} scene
 * @param {Tagged} event
 * @returns {string | null} Null for the engine's bookkeeping.
 */
export function sentence(scene, event) {
  const { type } = event;
  if (type === "claimed") return claimSentence(scene, event);
  const variant = VARIANTS[type]?.(event);
  const key = variant ? `log.${type}.${variant}` : `log.${type}`;
  if (variant === null || !has(key)) return null;
  const words = wordsFor(scene, event);
  return [t(key, words), type === "died" && words.things && t("log.died.things", words)]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Scene} scene
 * @param {Tagged[]} events
 * @param {number} [most] Only this many, from the end.
 */
export function logLines(scene, events, most = Number.POSITIVE_INFINITY) {
  const lines = [];
  for (let at = events.length - 1; at >= 0 && lines.length < most; at--) {
    const event = /** @type {Tagged} */ (events[at]);
    const opening =
      event.type === "eyes_opened" && events.findIndex(({ type }) => type === "eyes_opened") === at;
    const text =
      opening && events === scene.frame.history ? t("log.eyes_opened.first") : sentence(scene, event);
    const tone = GRAVE.has(event.type) ? "grave" : HOPEFUL.has(event.type) ? "hopeful" : "plain";
    if (text) lines.push({ text, tone, at });
  }
  return lines.reverse();
}
