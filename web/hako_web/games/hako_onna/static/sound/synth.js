/** The instruments that every sound is made from. Times are in seconds from now, pitches in hertz. */

/**
 * @typedef {object} Note
 * @property {number[]} pitch Glided through, evenly, over the note's length.
 * @property {number} length
 * @property {number} gain
 * @property {number} [at]
 * @property {number} [attack] The time to full loudness; the rest of the note fades.
 * @property {number} [hold] The time at full loudness.
 */

const SILENCE = 0.001;
const NOISE_SECONDS = 3;

/** @type {WeakMap<BaseAudioContext, AudioBuffer>} */
const noises = new WeakMap();

/**
 * Samples from -1 to 1 that only sound random. An echo made of real chance would make a note several
 * decibels louder in one game than in the next.
 *
 * @param {number} seed Any whole number above 0.
 */
export function scatter(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 0x7fffffff;
    return state / 0x40000000 - 1;
  };
}

/**
 * Endless white noise, not yet started.
 *
 * @param {BaseAudioContext} context
 */
export function whiteNoise(context) {
  let buffer = noises.get(context);
  if (!buffer) {
    buffer = context.createBuffer(1, NOISE_SECONDS * context.sampleRate, context.sampleRate);
    buffer.copyToChannel(Float32Array.from({ length: buffer.length }, scatter(1)), 0);
    noises.set(context, buffer);
  }
  return new AudioBufferSourceNode(context, { buffer, loop: true });
}

/**
 * Sways `param` by `depth` either way. Returns the oscillator, started, for the caller to stop.
 *
 * @param {BaseAudioContext} context
 * @param {AudioParam} param
 * @param {number} frequency
 * @param {number} depth
 */
export function sway(context, param, frequency, depth) {
  const oscillator = new OscillatorNode(context, { frequency });
  oscillator.connect(new GainNode(context, { gain: depth })).connect(param);
  oscillator.start();
  return oscillator;
}

/**
 * Plays `source` for the note's length and glides `frequency`. Returns the envelope to connect it to.
 *
 * @param {AudioNode} out
 * @param {AudioScheduledSourceNode} source
 * @param {AudioParam} frequency
 * @param {Note} note
 */
function perform(out, source, frequency, { pitch, length, gain, at = 0, attack = 0.004, hold = 0 }) {
  const start = out.context.currentTime + at;
  pitch.forEach((hertz, step) => {
    if (step === 0) frequency.setValueAtTime(hertz, start);
    else frequency.exponentialRampToValueAtTime(hertz, start + (length * step) / (pitch.length - 1));
  });
  const envelope = new GainNode(out.context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(gain, start + attack);
  envelope.gain.setValueAtTime(gain, start + attack + hold);
  envelope.gain.exponentialRampToValueAtTime(SILENCE, start + length);
  envelope.connect(out);
  source.start(start);
  source.stop(start + length);
  source.addEventListener("ended", () => envelope.disconnect());
  return envelope;
}

/** @type {(out: AudioNode, note: Note, type?: OscillatorType) => void} */
export function tone(out, note, type = "sine") {
  const source = new OscillatorNode(out.context, { type });
  source.connect(perform(out, source, source.frequency, note));
}

/** A band of noise about the pitch. @type {(out: AudioNode, note: Note, narrowness?: number) => void} */
export function hiss(out, note, narrowness = 1) {
  const source = whiteNoise(out.context);
  const band = new BiquadFilterNode(out.context, { type: "bandpass", Q: narrowness });
  source.connect(band).connect(perform(out, source, band.frequency, note));
}

/**
 * A wavering buzz through a hollow body: a throat at a voice's pitch, or wood at a few pulses a second.
 *
 * @param {AudioNode} out
 * @param {Note} note
 * @param {{resonances: number[], narrowness: number, waver: [rate: number, cents: number]}} body
 */
export function rasp(out, note, { resonances, narrowness, waver }) {
  const source = new OscillatorNode(out.context, { type: "sawtooth" });
  const envelope = perform(out, source, source.frequency, note);
  for (const frequency of resonances) {
    const band = new BiquadFilterNode(out.context, { type: "bandpass", frequency, Q: narrowness });
    source.connect(band).connect(envelope);
  }
  const tremor = sway(out.context, source.detune, ...waver);
  source.addEventListener("ended", () => tremor.stop());
}

/**
 * Struck metal, whose overtones are out of tune and die first.
 *
 * @type {(out: AudioNode, at: number, hertz: number, length: number, gain: number) => void}
 */
export function bell(out, at, hertz, length, gain) {
  [1, 2.76, 5.4].forEach((ratio, index) => {
    tone(out, { at, pitch: [hertz * ratio], length: length / (index + 1), gain: gain / (index + 1) ** 1.5 });
  });
}

/**
 * A blow on wood. The rap on top is for phones, whose speakers cannot play the boom.
 *
 * @type {(out: AudioNode, at: number, hertz: number, length: number, gain: number) => void}
 */
export function thud(out, at, hertz, length, gain) {
  tone(out, { at, pitch: [hertz * 1.6, hertz, hertz * 0.7], length, gain: gain * 0.7 }, "triangle");
  hiss(out, { at, pitch: [hertz * 6, hertz * 4], length: length * 0.6, gain: gain * 2.5 }, 2);
}
