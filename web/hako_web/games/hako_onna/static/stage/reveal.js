/**
 * Plays the story of a finished game on the map, in about a minute.
 *
 * @import { Scene } from "../scene.js"
 * @import { Beat } from "./story.js"
 * @typedef {{beat: Beat, progress: number, timer: number}} Playing
 */

import { announce, t, toast } from "../../../../static/js/kit.js";
import { falseClaims, story } from "./story.js";

const WHOLE_MS = 60_000;
const BEFORE_MS = 5000;
const SHORTEST_BEAT_MS = 2000;
const LONGEST_BEAT_MS = 4500;
const WEIGHT = { plain: 1, hopeful: 1.6, grave: 2 };

/** Her history tells all but what a visitor knew when making a claim. @param {Scene} scene */
async function fetchStory(scene) {
  const { table, view } = scene;
  const events = await table.historyOf(view.ghost);
  const speakers = new Set(events.filter(({ type }) => type === "claimed").map(({ seat }) => seat));
  const lies = await Promise.all(
    [...speakers].map(async (seat) => falseClaims(seat, await table.historyOf(seat))),
  );
  return story(scene, events, new Map(lies.flat()));
}

/** @param {Beat[]} beats */
const weigh = (beats) => beats.reduce((sum, { tone }) => sum + WEIGHT[tone], 0);

/** A long night loses plain beats, evenly, until each has time to be read. @param {Beat[]} beats */
function shortened(beats) {
  const plain = beats.filter(({ tone }) => tone === "plain");
  const share = 1 - (weigh(beats) - WHOLE_MS / SHORTEST_BEAT_MS) / plain.length;
  const dropped = plain.filter((_, n) => n > 0 && Math.floor(n * share) <= Math.floor((n - 1) * share));
  return beats.filter((beat) => !dropped.includes(beat));
}

/** Leaves a moment to take in the result first. @param {Scene} scene */
export function announceReveal(scene) {
  scene.revealDue = setTimeout(() => playReveal(scene), BEFORE_MS);
}

/** @param {Scene} scene */
export async function playReveal(scene) {
  const due = scene.revealDue;
  const whole = await fetchStory(scene).catch(() => null);
  if (scene.revealDue !== due) return;
  stopReveal(scene);
  if (!whole) return toast(t("reveal.failed"), { kind: "error" });
  const beats = shortened(whole);
  const unit = Math.max(SHORTEST_BEAT_MS, WHOLE_MS / weigh(beats));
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
  clearTimeout(scene.revealDue);
  scene.revealDue = 0;
  scene.revealing = null;
  scene.draw();
}
