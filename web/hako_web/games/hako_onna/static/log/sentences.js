/**
 * Events as plain sentences. An event's message is `log.<type>` unless `WORDINGS` chooses others. It may name any
 * of the event's fields.
 *
 * @import { Reader } from "../parts/names.js"
 * @import { Scene } from "../scene.js"
 * @import { ByEvent, Event, FieldIn, Intent, LayTrap, Message, OpenAsk, PublicClaim, ValueIn } from "../types.js"
 *
 * @typedef {ByEvent<(Message | false | null)[], Reader>} Wordings
 * @typedef {{[Type in Event["type"]]: `log.${Type}` extends Message ? never : Type}[Event["type"]]} Unworded
 * @typedef {Event | Intent | LayTrap | OpenAsk | PublicClaim} Worded
 */

import { list, t } from "../../../../static/js/kit.js";
import * as names from "../parts/names.js";
import { fieldOf, respondTo } from "../parts/tagged.js";
import { asked, responded } from "./asks.js";

const unsaid = () => [];

/** @type {Wordings & Required<Pick<Wordings, Unworded>>} Every event without a message `log.<type>` must be here. */
const WORDINGS = {
  answered: ({ item }) => [`log.answered.${item}`],
  asked,
  asked_aside: asked,
  claimed: (claim) => [claimMessage(claim)],
  code_guessed: ({ right }) => [right ? "log.code_guessed.right" : "log.code_guessed.wrong"],
  conceded: ({ on }) => [on ? "log.conceded.on" : "log.conceded.off"],
  died: ({ cause, items, tiles }) => [
    `log.died.${cause}`,
    items.length + tiles.length > 0 && "log.died.things",
  ],
  eyes_opened: ({ appeared }) => ["log.eyes_opened.again", appeared.length > 0 && "log.eyes_opened.appeared"],
  extinguished: ({ by_order }) => [by_order ? "log.extinguished.by_order" : "log.extinguished"],
  forecasts_settled: ({ right }) => [right.length > 0 && "log.forecasts_settled.right"],
  haunted: ({ sound }) => [`log.haunted.${sound}`],
  inherited: ({ tiles }) => [tiles.length > 0 && "log.inherited"],
  interrupted: ({ by_trap }) => [by_trap ? "log.interrupted.by_trap" : "log.interrupted"],
  item_used: ({ room }) => [room ? "log.item_used.room" : "log.item_used.plain"],
  left_face_up: ({ tile }) => [tile === "blank" && "log.left_face_up.blank"],
  listened: ({ in_code }) => [in_code ? "log.listened.in" : "log.listened.out"],
  loot_seen: ({ tile, returned_tile }) => [
    tile && "log.loot_seen.tile",
    returned_tile && "log.loot_seen.returned",
  ],
  moved: ({ step }) => [step ? "log.moved.step" : "log.moved"],
  order_left: ({ on }) => [on ? "log.order_left.on" : "log.order_left.off"],
  planned: ({ shadow }) => [shadow !== null && "log.planned.there"],
  power_claimed: ({ slot }) => [slot === null ? "log.power_claimed.hers" : "log.power_claimed.set"],
  power_drawn: ({ kept }) => [kept ? "log.power_drawn.kept" : "log.power_drawn.lost"],
  responded,
  responded_aside: responded,
  robbed: ({ item, returned_item, returned_tile }) => [
    item ? "log.robbed.item" : "log.robbed.tile",
    returned_item && "log.robbed.returned_item",
    returned_tile && "log.robbed.returned_tile",
  ],
  robbed_of: ({ tile, returned_tile }) => [
    tile && "log.robbed_of.lost",
    returned_tile && "log.robbed_of.got",
  ],
  saw: ({ tile }) => [tile === "blank" ? "log.saw.nothing" : "log.saw.tile"],
  screamed: ({ kept }) => [kept > 0 ? "log.screamed.kept" : "log.screamed.plain"],
  tile_destroyed: ({ tile }) => [tile === "blank" ? "log.tile_destroyed.nothing" : "log.tile_destroyed.tile"],
  tile_revealed: ({ tile }) => [tile === "blank" ? "log.tile_revealed.nothing" : "log.tile_revealed.tile"],
  turn_began: ({ again }) => [again && "log.turn_began.again"],
  window_held: ({ asked }) => [asked && "log.window_held"],
  won: ({ result }) => [`log.won.${result}`],

  // The screen shows these as they happen, or the next event says it all.
  began: unsaid,
  blank_laid: unsaid,
  board_laid: unsaid,
  declared: unsaid,
  declined_openly: unsaid,
  declined_secretly: unsaid,
  entered: unsaid,
  eyes_closed: unsaid,
  foretold: unsaid,
  guided: unsaid,
  hold_asked: unsaid,
  powers_offered: unsaid,
  prompted: unsaid,
  room_seen: unsaid,
  scream_faked: unsaid,
  step_began: unsaid,
  tile_offered: unsaid,
  window_opened: unsaid,
  window_resumed: unsaid,

  // Nobody observes a shuffle.
  cards_shuffled: unsaid,
  deck_shuffled: unsaid,
  tiles_dealt: unsaid,
};

/** @type {Set<Event["type"]>} */
const GRAVE = new Set([
  "noise",
  "timed_out",
  "screamed",
  "died",
  "ghosts_shown",
  "power_shown",
  "power_played",
  "robbed",
  "phone_rang",
  "haunted",
  "her_turn_began",
  "mary_shown",
  "peek_demanded",
]);
/** @type {Set<Event["type"]>} */
const HOPEFUL = new Set([
  "diary_found",
  "saw",
  "answered",
  "listened",
  "spared",
  "claimed",
  "power_claimed",
  "hakobito_destroyed",
]);

/**
 * How each field is put into words.
 *
 * @type {{[Field in FieldIn<Worded>]?: (value: ValueIn<Worded, Field>, scene: Reader) => string | number}}
 */
const FIELDS = {
  seat: (seat, scene) => names.subject(scene, seat),
  to: (seat, { table, you }) => (seat === you ? t("name.you.object") : table.name(seat)),
  giver: (seat, scene) => names.subject(scene, seat),
  seats: (seats, scene) => names.subjects(scene, seats),
  right: (seats, scene) => (Array.isArray(seats) ? names.subjects(scene, seats) : ""),
  ghosts: (seats, scene) => list(seats.map((seat) => names.ghostName(scene, seat))),
  room: names.roomName,
  appeared: (shadows) => list(shadows.map((shadow) => t("name.the", names.placeWords(shadow)))),
  one: names.placeName,
  other: names.placeName,
  door: names.doorName,
  tile: names.tileName,
  weapon: names.tileName,
  returned_tile: (tile) => (typeof tile === "string" ? names.tileName(tile) : ""),
  item: names.itemName,
  returned_item: names.itemName,
  power: names.powerName,
  code: names.codeName,
  numbers: (numbers) => list(numbers.map(String)),
  trap: (trap, scene) => trapSentence(scene, trap),
  reply: (reply) => t(`reply.${reply}`),
  slot: (slot) => slot + 1,
};

/**
 * @param {Reader} scene
 * @param {Worded} event
 */
export function wordsFor(scene, event) {
  const fields = Object.entries(event).filter(([, value]) => value !== null);
  const words = Object.fromEntries(
    fields.map(([field, value]) => [field, Reflect.get(FIELDS, field)?.(value, scene) ?? value]),
  );
  const place = fieldOf(event, "shadow") ?? fieldOf(event, "place");
  const tiles = fieldOf(event, "tiles");
  const things = [
    ...(fieldOf(event, "items") ?? []).map(names.itemName),
    ...(Array.isArray(tiles) ? tiles : []).map(names.tileName),
  ];
  return { ...words, ...(typeof place === "string" && names.placeWords(place)), things: list(things) };
}

/** @type {(scene: Reader, seat: number, intent: Intent) => string} */
export const intentSentence = (scene, seat, intent) =>
  names.say(scene, `intent.${intent.type}`, fieldOf(intent, "giver") ?? seat, {
    seat: names.subject(scene, seat),
    ...wordsFor(scene, intent),
  });

/** What a trap waits for: "any peek". @type {(scene: Reader, trap: LayTrap) => string} */
export function triggerName(scene, trap) {
  const aimed = typeof trap.seat === "number" || trap.shadow;
  const key = trap.on === "go" ? "trap.on.go" : `trap.on.${trap.on}.${aimed ? "one" : "any"}`;
  return t(key, wordsFor(scene, trap));
}

/** @type {(scene: Reader, trap: LayTrap) => string} */
const trapSentence = (scene, trap) =>
  t("trap.waits", { power: names.powerName(trap.power), trigger: triggerName(scene, trap) });

/** @param {Omit<PublicClaim, "her_turns">} claim */
function claimMessage({ tile, shadow, held }) {
  if (shadow) return tile === "blank" ? "log.claimed.nothing" : "log.claimed.there";
  return held ? "log.claimed.held" : "log.claimed.seen";
}

/** @type {(scene: Reader, claim: PublicClaim) => string} */
export const claimSentence = (scene, claim) =>
  names.say(scene, claimMessage(claim), claim.seat, wordsFor(scene, claim));

/**
 * @param {Reader} scene
 * @param {Event} event
 * @returns {string} Empty for the engine's bookkeeping.
 */
export function sentence(scene, event) {
  const messages = respondTo(WORDINGS, event, scene) ?? [`log.${event.type}`];
  return messages
    .flatMap((key) => (key ? names.say(scene, key, fieldOf(event, "seat"), wordsFor(scene, event)) : []))
    .join(" ");
}

/**
 * @param {Scene} scene
 * @param {Event[]} events
 * @param {number} [most] Only this many, from the end, and without the list of what the dead held.
 */
export function logLines(scene, events, most = Number.POSITIVE_INFINITY) {
  const lines = [];
  for (let at = events.length - 1; at >= 0 && lines.length < most; at--) {
    const event = /** @type {Event} */ (events[at]);
    const opening =
      event.type === "eyes_opened" && events.findIndex(({ type }) => type === "eyes_opened") === at;
    const told = event.type === "died" && Number.isFinite(most) ? { ...event, items: [], tiles: [] } : event;
    const text =
      opening && events === scene.frame.history ? t("log.eyes_opened.first") : sentence(scene, told);
    const tone = GRAVE.has(event.type) ? "grave" : HOPEFUL.has(event.type) ? "hopeful" : "plain";
    if (text) lines.push({ text, tone, at });
  }
  return lines.reverse();
}
