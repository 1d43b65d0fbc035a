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

/**
 * The claims in which a visitor named another tile than they had last seen in a shadow, or one to hold that
 * had never come into their hands.
 *
 * @param {number} seat
 * @param {Tagged[]} events All that the visitor observed.
 * @returns {[number, string][]} The claim's place among all of the game's claims, and the truth in words.
 */
export function falseClaims(seat, events) {
  /** @type {Map<string, string>} */
  const seen = new Map();
  /** @type {[number, string][]} */
  const lies = [];
  let claims = 0;
  const gained = new Set();
  for (const event of events) {
    const { type, shadow, tile } = event;
    const own = event.seat === seat;
    if (type === "tile_taken" && own) gained.add(seen.get(shadow));
    if (type === "code_guessed" && own && event.right) gained.add("key");
    if (type === "tile_given_was") gained.add(tile);
    if (type === "robbed_of") gained.add(event.returned_tile);
    if (type === "inherited") for (const heirloom of event.tiles) gained.add(heirloom);

    if (["saw", "tile_revealed", "tile_left_was"].includes(type)) seen.set(shadow, tile);
    else if (type === "blank_laid") seen.set(shadow, "blank");
    else if (type === "tile_left") seen.delete(shadow);
    else if (type === "claimed") {
      const truth = own && seen.get(shadow);
      if (truth && truth !== tile) lies.push([claims, tileName(truth)]);
      if (own && event.held && !gained.has(tile)) lies.push([claims, t("reveal.never_held")]);
      claims++;
    }
  }
  return lies;
}

/**
 * @param {Scene} scene
 * @param {Tagged[]} events All that the ghost observed.
 * @param {Map<number, string>} lies The visitors' false claims.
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
      if (truth) beat("grave", t("reveal.lie", { said: sentence(scene, event) ?? "", truth }));
    } else if (type === "code_guessed" && event.right) beat("hopeful", sentence(scene, event));
    else if (type in TOLD_AS_LOGGED) beat(TOLD_AS_LOGGED[type] ?? "plain", sentence(scene, event));
  });
  return beats;
}
