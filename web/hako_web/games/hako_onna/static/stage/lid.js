/**
 * The peek, close up: the lid creeps open, and only then shows what was there.
 *
 * @import { Scene } from "../scene.js"
 */

import { h } from "../../../../static/js/kit.js";
import { foundTile } from "../docks/peek.js";
import { closeUpPicture, tilePicture } from "../parts/pictures.js";

/**
 * The shadow whose lid is being lifted, from the moment of the tap.
 *
 * @param {Scene} scene
 * @returns {string | undefined}
 */
export function lifting({ frame, declared }) {
  const intent = frame.pending ?? declared;
  return intent?.type === "peek" ? intent.shadow : frame.creeping;
}

/**
 * Everybody watches the lid. Her side keeps its map, and so does whoever is studying a room. At the swift pace
 * the other players have theirs back as soon as the lid is up.
 *
 * @param {Scene} scene
 */
export function lid(scene) {
  const { view } = scene;
  const peeking = view.phase.type === "peeking";
  const own = view.turn.seat === view.seat;
  const shadow = lifting(scene) ?? (peeking ? scene.phase("peeking").shadow : undefined);
  if (!shadow || view.her_side || (!own && scene.choice.room)) return null;
  if (peeking && !own && scene.swift && scene.plays) return null;
  const tile = peeking && (foundTile(scene) ?? "back");
  return h(
    "div",
    {
      class: ["close-up", peeking ? "opened" : "lifting", own && "own"],
      "data-key": shadow,
      "aria-hidden": true,
    },
    closeUpPicture(shadow),
    tile && h("div", { class: "find" }, tilePicture(tile)),
  );
}
