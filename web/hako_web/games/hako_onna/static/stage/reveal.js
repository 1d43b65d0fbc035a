/**
 * Plays the story of a finished game on the map, in about a minute.
 *
 * @import { Scene } from "../scene.js"
 * @typedef {{beat: import("./story.js").Beat, progress: number, timer: number}} Playing
 */

import { announce, t, toast } from "../../../../static/js/kit.js";
import { story } from "./story.js";

const WHOLE_MS = 60_000;
const LONGEST_BEAT_MS = 4500;
const WEIGHT = { plain: 1, hopeful: 1.6, grave: 2 };

/** @param {Scene} scene */
export async function playReveal(scene) {
  const events = await scene.table.historyOf(scene.view.ghost).catch(() => null);
  if (!events) return toast(t("reveal.failed"), { kind: "error" });
  const beats = story(scene, events);
  const unit = WHOLE_MS / beats.reduce((sum, { tone }) => sum + WEIGHT[tone], 0);
  /** @param {number} at */
  const show = (at) => {
    const beat = beats[at];
    if (!beat) return stopReveal(scene);
    clearTimeout(scene.revealing?.timer);
    const timer = setTimeout(() => show(at + 1), Math.min(LONGEST_BEAT_MS, unit * WEIGHT[beat.tone]));
    scene.revealing = { beat, progress: (at + 1) / beats.length, timer };
    announce(beat.text);
    scene.draw();
  };
  show(0);
}

/** @param {Scene} scene */
export function stopReveal(scene) {
  clearTimeout(scene.revealing?.timer);
  scene.revealing = null;
  scene.draw();
}
