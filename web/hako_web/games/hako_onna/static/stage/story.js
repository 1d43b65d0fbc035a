/**
 * The night as she saw it, cut down to its beats: her path, the near misses, the lies and the deaths.
 *
 * @import { Scene } from "../scene.js"
 * @import { Tagged } from "../view.js"
 *
 * @typedef {object} Beat
 * @property {string} text
 * @property {"plain" | "hopeful" | "grave"} tone
 * @property {Record<number, string>} hidden Where each ghost is.
 * @property {Record<number, string | null>} rooms Where each visitor is.
 * @property {string[]} path Where she has hidden so far.
 * @property {string} [shadow]
 */

import { t } from "../../../../static/js/kit.js";
import { sentence, wordsFor } from "../log/sentences.js";
import { placeName, roomName, tileName } from "../parts/names.js";
import { roomOf } from "../scene.js";

/** @type {Record<string, Beat["tone"]>} */
const TOLD_AS_LOGGED = {
  screamed: "plain",
  tiles_swapped: "plain",
  power_played: "plain",
  struck: "hopeful",
  won: "grave",
};
const CHANGE_A_TILE = [
  "tile_taken",
  "tile_left",
  "tile_destroyed",
  "blank_laid",
  "tiles_swapped",
  "bones_placed",
];

/**
 * The claims in which a visitor named another tile than they had last seen in a shadow, or one to hold that
 * was not in their hands. Of a shadow that they had not seen, the truth is `null`.
 *
 * @param {number} seat
 * @param {Tagged[]} events All that the visitor observed.
 * @returns {[number, string | null][]} The claim's place among all of the game's claims, and the truth in words.
 */
export function falseClaims(seat, events) {
  /** @type {Map<string, string>} */
  const seen = new Map();
  /** @type {[number, string | null][]} */
  const lies = [];
  let claims = 0;
  /** @type {Map<string | undefined, boolean>} Each tile that they ever had, and whether they still do. */
  const held = new Map();
  for (const event of events) {
    const { type, shadow, tile } = event;
    const own = event.seat === seat;
    if (type === "tile_taken" && own) held.set(seen.get(shadow), true);
    if (type === "code_guessed" && own && event.right) held.set("key", true);
    if (type === "tile_given_was") held.set(tile, !own);
    if (type === "tile_left_was") held.set(tile, false);
    if (type === "struck" && own) held.set(event.weapon, false);
    if (type === "charmed" && own) held.set("charm", false);
    if (type === "extinguished" && own) held.set("extinguisher", false);
    if (type === "robbed_of") held.set(tile, false).set(event.returned_tile, true);
    if (type === "inherited") for (const heirloom of event.tiles) held.set(heirloom, true);

    if (["saw", "tile_revealed", "tile_left_was"].includes(type)) seen.set(shadow, tile);
    else if (type === "blank_laid") seen.set(shadow, "blank");
    else if (type === "tile_left") seen.delete(shadow);
    else if (type === "claimed") {
      const truth = own && seen.get(shadow);
      if (truth && truth !== tile) lies.push([claims, tileName(truth)]);
      if (own && shadow && !truth) lies.push([claims, null]);
      if (own && event.held && !held.get(tile)) {
        lies.push([claims, t(held.has(tile) ? "reveal.no_longer_held" : "reveal.never_held")]);
      }
      claims++;
    }
  }
  return lies;
}

/**
 * The tile that a shadow ended with, unless one of these events changed it.
 *
 * @param {Scene} scene
 * @param {string} shadow
 * @param {Tagged[]} events
 */
function tileLeftAlone({ view }, shadow, events) {
  const changed = events.some(
    (event) => CHANGE_A_TILE.includes(event.type) && [event.shadow, event.one, event.other].includes(shadow),
  );
  return changed ? undefined : view.reveal?.tiles[shadow];
}

/**
 * @param {Scene} scene
 * @param {Tagged[]} events All that the ghost observed.
 * @param {Map<number, string | null>} lies The visitors' false claims.
 */
export function story(scene, events, lies) {
  const { ghost, visitors } = scene.view;
  const entrance = events.find(({ type }) => type === "began")?.values.entrance;
  /** @type {Beat["hidden"]} */
  const hidden = {};
  /** @type {Beat["rooms"]} */
  const rooms = Object.fromEntries(visitors.map(({ seat }) => [seat, entrance]));
  /** @type {string[]} */
  const path = [];
  /** @type {Beat[]} */
  const beats = [];
  let claims = 0;

  events.forEach((event, at) => {
    const { type, seat, shadow } = event;
    /** @type {(tone: Beat["tone"], text: string | null) => void} */
    const beat = (tone, text) => {
      if (text)
        beats.push({ text, tone, shadow, hidden: { ...hidden }, rooms: { ...rooms }, path: [...path] });
    };
    const lair = hidden[ghost] ?? "";
    if (type === "moved") rooms[seat] = event.room;
    if (type === "hid" || type === "died") hidden[seat] = shadow;
    if (type === "hakobito_destroyed") delete hidden[seat];
    if (type === "hid" && seat === ghost && shadow !== lair) {
      path.push(shadow);
      beat("plain", t(lair ? "reveal.moved" : "reveal.began", wordsFor(scene, event)));
    } else if (type === "peeked") {
      const near = Object.values(hidden).find((place) => roomOf(place) === roomOf(shadow));
      const key = near === lair ? "reveal.near_her" : "reveal.near_hakobito";
      if (near) beat("hopeful", t(key, { ...wordsFor(scene, event), lair: placeName(near) }));
    } else if (type === "lied") {
      const told = events
        .slice(0, at)
        .findLast((said) => said.type === "answered" || said.type === "screamed");
      const truth = told?.type === "screamed" ? roomName(event.truth) : t(`reply.${event.truth}`);
      beat("grave", t("reveal.lie", { said: (told && sentence(scene, told)) ?? "", truth }));
    } else if (type === "died") {
      rooms[seat] = null;
      beat("grave", t(`log.died.${event.cause}`, wordsFor(scene, event)));
    } else if (type === "claimed") {
      const truth = lies.get(claims++);
      const said = sentence(scene, event) ?? "";
      if (truth) beat("grave", t("reveal.lie", { said, truth }));
      const there = truth === null && tileLeftAlone(scene, shadow, events.slice(at));
      if (there && there !== event.tile) beat("grave", t("reveal.guess", { said, truth: tileName(there) }));
    } else if (type === "code_guessed" && event.right) beat("hopeful", sentence(scene, event));
    else if (type in TOLD_AS_LOGGED) beat(TOLD_AS_LOGGED[type] ?? "plain", sentence(scene, event));
  });
  return beats;
}
