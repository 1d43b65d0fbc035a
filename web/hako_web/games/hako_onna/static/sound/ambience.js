/** The house at night: wind in the shutters, over a drone that never settles. */

import { sway, whiteNoise } from "./synth.js";

const FADE_SECONDS = 2;

/** The sways' rates share no short period, so that the wind is not heard to repeat. */
const WINDS = [
  { frequency: 380, Q: 2, gain: 0.12, rate: 0.07 },
  { frequency: 820, Q: 22, gain: 0.13, rate: 0.113 },
];
const DRONE = [82.4, 83.1, 116.5, 174.6];

/**
 * @param {AudioNode} out
 * @returns {() => void} Fades it out.
 */
export function startAmbience(out) {
  const { context } = out;
  const fader = new GainNode(context, { gain: 0 });
  fader.gain.setTargetAtTime(1, context.currentTime, FADE_SECONDS / 3);
  fader.connect(out);

  /** @type {AudioScheduledSourceNode[]} */
  const sources = [];
  for (const { frequency, Q, gain, rate } of WINDS) {
    const air = whiteNoise(context);
    const gap = new BiquadFilterNode(context, { type: "bandpass", frequency, Q });
    const gust = new GainNode(context, { gain });
    air.connect(gap).connect(gust).connect(fader);
    air.start();
    sources.push(
      air,
      sway(context, gap.detune, rate, 500),
      sway(context, gust.gain, rate * 1.37, gain * 0.6),
    );
  }
  for (const frequency of DRONE) {
    const hum = new OscillatorNode(context, { type: "triangle", frequency });
    hum.connect(new GainNode(context, { gain: 0.012 })).connect(fader);
    hum.start();
    sources.push(hum);
  }

  return () => {
    fader.gain.setTargetAtTime(0, context.currentTime, FADE_SECONDS / 6);
    for (const source of sources) source.stop(context.currentTime + FADE_SECONDS);
  };
}
