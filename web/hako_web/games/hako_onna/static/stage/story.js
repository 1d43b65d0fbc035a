/**
 * Words the beats of the night as she saw it: her path, the near misses, the lies and the deaths.
 *
 * @import { Scene } from "../scene.js"
 * @import { Beat as Told } from "../types.js"
 *
 * @typedef {Told & {text: string, path: string[]}} Beat `path` is where she has hidden so far.
 */

import { t } from "../../../../static/js/kit.js";
import { sentence, wordsFor } from "../log/sentences.js";
import { placeName, roomName, tileName } from "../parts/names.js";

/**
 * @param {Scene} scene
 * @returns {Beat[]}
 */
export function story(scene) {
  /** @type {string[]} */
  let path = [];
  // Every screen tells it in the same words.
  const anybody = { view: scene.view, table: scene.table, you: null };
  return (scene.view.reveal?.story ?? []).map((beat) => {
    if (beat.shadow && (beat.kind === "began" || beat.kind === "crept")) path = [...path, beat.shadow];
    return { ...beat, path, text: caption(anybody, beat) };
  });
}

/**
 * @param {import("../parts/names.js").Reader} scene
 * @param {Told} beat
 * @returns {string}
 */
function caption(scene, { kind, event, lair, truth, verdict }) {
  const said = sentence(scene, event);
  switch (kind) {
    case "began":
    case "crept":
      return t(`reveal.${kind}`, wordsFor(scene, event));
    case "near_her":
    case "near_hakobito":
      return t(`reveal.${kind}`, { ...wordsFor(scene, event), lair: placeName(lair ?? "") });
    case "false_scream":
      return t("reveal.lie", { said, truth: roomName(truth ?? "") });
    case "false_answer":
      return t("reveal.lie", { said, truth: t(`reply.${truth}`) });
    case "claim":
      return t(`reveal.claim.${verdict}`, { said, truth: tileName(truth ?? "blank") });
    case "logged":
      return said;
  }
}
