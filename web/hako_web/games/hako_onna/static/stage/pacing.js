/**
 * Fits a night into about a minute. It does not look at the words, so every language keeps the same time.
 *
 * @import { Beat } from "./story.js"
 * @typedef {{beat: Beat, until: number}} Cue A beat, and the millisecond of the story at which it ends.
 */

export const WHOLE_MS = 60_000;
const SHORTEST_BEAT_MS = 2000;
const EASY_BEAT_MS = 2600;
const LONGEST_BEAT_MS = 8000;
const WEIGHT = { plain: 1, hopeful: 1.6, grave: 2 };

/** @param {Beat[]} beats */
const weigh = (beats) => beats.reduce((sum, { tone }) => sum + WEIGHT[tone], 0);

/**
 * Drops spare beats, evenly, until a plain one lasts that long or none is left.
 *
 * @param {Beat[]} beats
 * @param {Beat[]} spare
 * @param {number} beatMs
 */
function thinned(beats, spare, beatMs) {
  const share = Math.max(0, 1 - (weigh(beats) - WHOLE_MS / beatMs) / spare.length);
  const dropped = new Set(spare.filter((_, n) => Math.floor((n + 1) * share) <= Math.floor(n * share)));
  return beats.filter((beat) => !dropped.has(beat));
}

/**
 * A short night keeps its small steps. A long one loses them, and then some of her plain moves; never its
 * opening, a near miss, a lie or a death.
 *
 * @param {Beat[]} whole
 * @returns {Cue[]}
 */
export function paced(whole) {
  const steps = whole.filter(({ minor }) => minor);
  const told = thinned(whole, steps, EASY_BEAT_MS);
  const plain = told.slice(1).filter(({ tone }) => tone === "plain");
  const beats = thinned(told, plain, SHORTEST_BEAT_MS);
  const unit = Math.max(SHORTEST_BEAT_MS, WHOLE_MS / weigh(beats));
  let until = 0;
  return beats.map((beat) => {
    until += Math.min(LONGEST_BEAT_MS, unit * WEIGHT[beat.tone]);
    return { beat, until };
  });
}
