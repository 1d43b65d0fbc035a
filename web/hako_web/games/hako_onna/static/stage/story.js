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
import { placeName, roomName } from "../parts/names.js";
import { roomOf } from "../scene.js";

/**
 * @param {Scene} scene
 * @param {Tagged[]} events All that the ghost observed.
 */
export function story(scene, events) {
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
    } else if (type === "tiles_swapped") beat("plain", sentence(scene, event));
    else if (type === "won") beat("grave", sentence(scene, event));
  });
  return beats;
}
