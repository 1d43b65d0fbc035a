/** A music box. Every cue is also seen, and one that cannot be played at once is dropped. */

/**
 * @typedef {[at: number, pitch: number, seconds: number, glideTo?: number]} Note Pitches are MIDI numbers.
 * @typedef {{voice: OscillatorType, notes: Note[]}} Tune
 */

/**
 * @param {number[]} pitches
 * @param {number} beat
 * @returns {Note[]}
 */
const run = (pitches, beat) => pitches.map((pitch, index) => [index * beat, pitch, beat * 3]);

/** @type {Record<string, Tune>} */
const TUNES = {
  die_rolled: { voice: "triangle", notes: run([67, 72], 0.03) },
  cried: {
    voice: "sine",
    notes: [
      [0, 74, 0.18, 76],
      [0.2, 79, 0.55, 72],
    ],
  },
  sent_home: { voice: "triangle", notes: run([72, 76, 79, 84, 88], 0.11) },
  took_back: {
    voice: "sine",
    notes: [
      [0, 79, 0.35, 64],
      [0.35, 64, 0.25, 69],
    ],
  },
  ray_laid: { voice: "sine", notes: run([88, 91, 96], 0.16) },
  home: { voice: "triangle", notes: run([72, 72, 76, 79, 76, 79, 84, 84, 88, 91, 96], 0.17) },
  sunrise: { voice: "triangle", notes: run([79, 76, 74, 72, 74, 76, 79, 72], 0.26) },
};

/**
 * @param {AudioContext} context
 * @param {string[]} cues Played one after another; those without a tune are passed over.
 */
export function playTunes(context, cues) {
  let start = context.currentTime;
  for (const { voice, notes } of cues.flatMap((cue) => TUNES[cue] ?? [])) {
    for (const note of notes) sound(context, voice, start, note);
    start += Math.max(...notes.map(([at]) => at)) + 0.15;
  }
}

/**
 * @param {AudioContext} context
 * @param {OscillatorType} type
 * @param {number} start
 * @param {Note} note
 */
function sound(context, type, start, [at, pitch, seconds, glideTo = pitch]) {
  const hertz = (/** @type {number} */ midi) => 440 * 2 ** ((midi - 69) / 12);
  const [from, until] = [start + at, start + at + seconds];
  const tone = new OscillatorNode(context, { type });
  tone.frequency.setValueAtTime(hertz(pitch), from).exponentialRampToValueAtTime(hertz(glideTo), until);
  const volume = new GainNode(context, { gain: 0 });
  volume.gain.setValueAtTime(0, from).linearRampToValueAtTime(0.2, from + 0.015);
  volume.gain.exponentialRampToValueAtTime(0.005, until);
  tone.connect(volume).connect(context.destination);
  tone.start(from);
  tone.stop(until);
}
