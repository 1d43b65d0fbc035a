/**
 * The night as she saw it, cut down to its beats: her path, the near misses, the lies and the deaths.
 *
 * @import { Scene } from "../scene.js"
 * @typedef {any} Tagged
 *
 * @typedef {object} Beat
 * @property {string} text
 * @property {"plain" | "hopeful" | "grave"} tone
 * @property {Record<number, string>} hidden Where each ghost is.
 * @property {Record<number, string | null>} rooms Where each visitor is.
 * @property {string[]} path Where she has hidden so far.
 * @property {string} [shadow]
 * @property {boolean} minor
 */

import { t } from "../../../../static/js/kit.js";
import { sentence, wordsFor } from "../log/sentences.js";
import { placeName, roomName, tileName } from "../parts/names.js";
import { roomOf } from "../parts/places.js";

/** @type {Record<string, Beat["tone"]>} */
const TOLD_AS_LOGGED = {
  screamed: "plain",
  tiles_swapped: "plain",
  power_played: "plain",
  struck: "hopeful",
  won: "grave",
};
/** Small steps, which only a short night has time for. */
const MINOR = ["moved", "noise", "peeked", "tile_taken", "tile_given", "diary_found", "code_guessed"];

/**
 * @param {Scene} scene
 * @param {Tagged[]} events All that the ghost observed.
 * @param {(import("./claims.js").Verdict | null)[]} verdicts On each claim.
 */
export function story(scene, events, verdicts) {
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
    /** @type {(tone: Beat["tone"], text: string | null, minor?: boolean) => void} */
    const beat = (tone, text, minor = false) => {
      if (text)
        beats.push({
          text,
          tone,
          minor,
          shadow,
          hidden: { ...hidden },
          rooms: { ...rooms },
          path: [...path],
        });
    };
    const lair = hidden[ghost] ?? "";
    const near = type === "peeked" && Object.values(hidden).find((place) => roomOf(place) === roomOf(shadow));
    if (type === "moved") rooms[seat] = event.room;
    if (type === "hid" || type === "died") hidden[seat] = shadow;
    if (type === "hakobito_destroyed") delete hidden[seat];
    if (type === "hid" && seat === ghost && shadow !== lair) {
      path.push(shadow);
      beat("plain", t(lair ? "reveal.moved" : "reveal.began", wordsFor(scene, event)));
    } else if (near) {
      const key = near === lair ? "reveal.near_her" : "reveal.near_hakobito";
      beat("hopeful", t(key, { ...wordsFor(scene, event), lair: placeName(near) }));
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
      const verdict = verdicts[claims++];
      const words = { said: sentence(scene, event) ?? "", truth: tileName(verdict?.truth ?? "blank") };
      if (verdict) beat("grave", t(`reveal.claim.${verdict.kind}`, words));
    } else if (type === "code_guessed" && event.right) beat("hopeful", sentence(scene, event));
    else if (type in TOLD_AS_LOGGED) beat(TOLD_AS_LOGGED[type] ?? "plain", sentence(scene, event));
    else if (MINOR.includes(type)) beat("plain", sentence(scene, event), true);
  });
  return beats;
}
