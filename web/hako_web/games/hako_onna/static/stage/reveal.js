/**
 * Plays the story of a finished game on the map, in about a minute.
 *
 * @import { Scene } from "../scene.js"
 * @typedef {{beat: import("./story.js").Beat, progress: number, timer: number}} Playing
 */

import { announce, t, toast } from "../../../../static/js/kit.js";
import { falseClaims, story } from "./story.js";

const WHOLE_MS = 60_000;
const LONGEST_BEAT_MS = 4500;
const WEIGHT = { plain: 1, hopeful: 1.6, grave: 2 };

/** Her history tells all but what a visitor knew when making a claim. @param {Scene} scene */
async function fetchStory(scene) {
  const { table, view } = scene;
  const events = await table.historyOf(view.ghost);
  const speakers = new Set(
    events.filter(({ type, shadow }) => type === "claimed" && shadow).map(({ seat }) => seat),
  );
  const people = [...speakers].filter((seat) => seat !== view.ghost && !table.players[seat]?.bot);
  const lies = await Promise.all(people.map(async (seat) => falseClaims(seat, await table.historyOf(seat))));
  return story(scene, events, new Map(lies.flat()));
}

/** @param {Scene} scene */
export async function playReveal(scene) {
  const beats = await fetchStory(scene).catch(() => null);
  if (!beats) return toast(t("reveal.failed"), { kind: "error" });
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
