/** The way to the speakers: the echo of an empty house, then a limiter, so that sounds may pile up. */

import { scatter } from "./synth.js";

const ECHO_SECONDS = 1.6;

/** @param {BaseAudioContext} context */
function echo(context) {
  const length = Math.floor(ECHO_SECONDS * context.sampleRate);
  const buffer = context.createBuffer(2, length, context.sampleRate);
  const next = scatter(2);
  for (const channel of [0, 1]) {
    const samples = buffer.getChannelData(channel);
    let level = 0;
    for (let i = 0; i < length; i++) {
      level += (next() - level) * 0.25; // Paper and straw swallow the highs.
      samples[i] = level * (1 - i / length) ** 3;
    }
  }
  return new ConvolverNode(context, { buffer });
}

/**
 * @param {BaseAudioContext} context
 * @returns {{input: AudioNode, cut: () => void}} `cut` silences all that was played into it, for good.
 */
export function openOutput(context) {
  const input = new GainNode(context);
  const limiter = new DynamicsCompressorNode(context, { threshold: -4, knee: 3, ratio: 20, attack: 0.001 });
  const master = new GainNode(context, { gain: 0.85 });
  input.connect(limiter);
  input
    .connect(echo(context))
    .connect(new GainNode(context, { gain: 0.5 }))
    .connect(limiter);
  limiter.connect(master).connect(context.destination);
  return { input, cut: () => master.disconnect() };
}
