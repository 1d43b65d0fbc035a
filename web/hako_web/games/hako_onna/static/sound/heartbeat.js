/** A heart that beats faster and harder with the tension, from 0 to 1. */

import { thud } from "./synth.js";

const CALM_BPM = 52;
const TERRIFIED_BPM = 140;

/**
 * Plays one beat.
 *
 * @param {AudioNode} out
 * @param {number} tension
 * @returns {number} The seconds until the next.
 */
export function beat(out, tension) {
  const period = 60 / (CALM_BPM + (TERRIFIED_BPM - CALM_BPM) * tension);
  const gain = 0.28 + 0.4 * tension;
  thud(out, 0, 66, 0.24, gain);
  thud(out, 0.08 + period * 0.2, 78, 0.18, gain * 0.7);
  return period;
}

/**
 * @param {AudioNode} out
 * @param {() => number} tension Read at each beat.
 * @returns {() => void} Stops it.
 */
export function startHeartbeat(out, tension) {
  let timer = 0;
  const next = () => {
    timer = setTimeout(next, beat(out, tension()) * 1000);
  };
  next();
  return () => clearTimeout(timer);
}
