/** What a cue feels like in the hand. */

/**
 * Milliseconds on, off, on and so forth. A cue without a pattern is not felt.
 *
 * @type {Partial<Record<import("./cues.js").Cue, number[]>>}
 */
const PATTERNS = {
  flip: [12],
  noise: [160, 50, 60, 40, 30],
  scream: [40, 30, 40, 30, 420],
  telephone: [900, 800, 900],
  death: [600, 80, 250],
  deathGentle: [80],
  door: [0, 950, 180],
  knock: [40, 320, 40, 460, 40],
  win: [50, 150, 50, 150, 160],
  lose: [400],
};

/**
 * A buzz can be heard across a sofa, so it is for events that everybody sees.
 *
 * @param {import("./cues.js").Cue} cue
 */
export function vibrate(cue) {
  const pattern = PATTERNS[cue];
  // Before the first tap, a browser refuses and logs an error.
  if (pattern && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(pattern);
}
