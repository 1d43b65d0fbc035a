/** The one-off sounds. None takes an argument, so none can give a place or a tile away. */

import { bell, hiss, rasp, thud, tone } from "./synth.js";

/** The miyako-bushi scale of old lullabies, on E. */
const [E, F, A, B, C] = [659, 698, 880, 988, 1047];

/** @type {(out: AudioNode, at: number, pulses: number[], length: number) => void} */
function groan(out, at, pulses, length) {
  rasp(
    out,
    { at, pitch: pulses, length, gain: 1.1, attack: length * 0.2, hold: length * 0.55 },
    { resonances: [410, 730, 1270, 2100], narrowness: 16, waver: [9, 170] },
  );
}

/** Three throats, not quite in tune. @type {(out: AudioNode, pitch: number[], attack: number) => void} */
function shriek(out, pitch, attack) {
  const shape = { length: 2, attack, hold: 0.8 };
  for (const ratio of [1, 1.06, 0.51]) {
    rasp(
      out,
      { ...shape, pitch: pitch.map((hertz) => hertz * ratio), gain: 0.3 },
      { resonances: [1000, 1600, 3100], narrowness: 4, waver: [57 * ratio, 110] },
    );
  }
  hiss(out, { ...shape, pitch: [2400, 3200, 1500], gain: 0.25 }, 2);
}

/** @type {(out: AudioNode, tune: number[], beat: number) => void} */
function musicBox(out, tune, beat) {
  tune.forEach((hertz, step) => {
    bell(out, step * beat, hertz, 1.8, 0.1);
  });
}

/** @satisfies {Record<string, (out: AudioNode) => void>} */
export const CUES = {
  flip(out) {
    hiss(out, { pitch: [1400, 4200], length: 0.14, gain: 0.3, attack: 0.07 });
    thud(out, 0.12, 240, 0.07, 0.3);
  },
  footsteps(out) {
    [92, 80, 88].forEach((hertz, step) => {
      thud(out, step * 0.34, hertz, 0.2, 0.4);
    });
  },
  lid(out) {
    groan(out, 0, [14, 24, 19, 42, 33, 75, 110], 2.4);
    tone(out, { pitch: [1480, 1570], length: 2.6, gain: 0.025, attack: 2.1 });
  },
  relief(out) {
    hiss(out, { pitch: [1100, 450], length: 1.3, gain: 0.25, attack: 0.2 }, 1.5);
    bell(out, 0.05, A / 2, 1.8, 0.1);
  },
  /** A dish falls, and breaks. */
  noise(out) {
    thud(out, 0, 75, 0.5, 0.9);
    hiss(out, { pitch: [4500, 2200], length: 0.6, gain: 0.7 }, 0.6);
    [2350, 1730, 3100, 2040, 2790, 3420].forEach((hertz, shard) => {
      bell(out, 0.02 + shard ** 1.3 * 0.07, hertz, 0.3, 0.25 / (1 + shard / 2));
    });
  },
  scream(out) {
    shriek(out, [480, 940, 1020, 960, 820, 430], 0.3);
  },
  /** A clapper between two bells, twice. */
  telephone(out) {
    for (const ring of [0, 1.7]) {
      for (let strike = 0; strike < 18; strike++) {
        bell(out, ring + strike / 18, strike % 2 ? 1180 : 1410, 0.4, 0.12);
      }
    }
  },
  death(out) {
    thud(out, 0, 70, 0.9, 0.6);
    shriek(out, [1150, 1400, 1250, 1300, 700, 240], 0.01);
    for (const hertz of [98, 277, 587, 622, 1865, 1976]) {
      tone(out, { pitch: [hertz, hertz * 0.85], length: 2.4, gain: 0.15, hold: 0.5 }, "sawtooth");
    }
  },
  /** A candle blown out, and a bowl rung for the dead. */
  deathGentle(out) {
    hiss(out, { pitch: [900, 500], length: 0.7, gain: 0.2, attack: 0.25 });
    for (const hertz of [330, 333, 911])
      tone(out, { at: 0.4, pitch: [hertz], length: 3, gain: 0.04, attack: 0.2 });
  },
  diary(out) {
    hiss(out, { pitch: [2500, 5000, 3000], length: 0.3, gain: 0.15, attack: 0.12 });
    musicBox(out, [B, A, F, E * 0.985], 0.3);
  },
  /** It swings, slams, and locks. */
  door(out) {
    groan(out, 0, [90, 55, 70, 25], 1);
    thud(out, 0.95, 58, 0.9, 1);
    thud(out, 1.75, 420, 0.05, 0.35);
    thud(out, 1.87, 300, 0.08, 0.45);
  },
  eyesClose(out) {
    hiss(out, { pitch: [1800, 200], length: 1.8, gain: 0.25, attack: 0.4 }, 2);
    bell(out, 0.1, 147, 3.2, 0.15);
  },
  eyesOpen(out) {
    hiss(out, { pitch: [250, 2200], length: 1, gain: 0.2, attack: 0.6 }, 2);
    bell(out, 0.6, E, 1.4, 0.1);
  },
  creak(out) {
    groan(out, 0, [48, 30, 36, 16], 0.8);
    groan(out, 0.9, [20, 44, 26], 0.5);
  },
  knock(out) {
    for (const at of [0, 0.36, 0.86]) thud(out, at, 135, 0.17, 0.8);
  },
  /** Breath shaped into the vowels of "mou ii kai", the seeker's call in hide-and-seek. */
  whisper(out) {
    const syllables = [
      { at: 0, length: 0.7, low: [520, 430], high: [950, 850] },
      { at: 0.55, length: 0.7, low: [360, 340], high: [2700, 3000] },
      { at: 1.25, length: 1.1, low: [950, 850, 380], high: [1450, 1600, 2900] },
    ];
    hiss(out, { at: 1.19, pitch: [2300], length: 0.06, gain: 0.25 }, 2);
    for (const { at, length, low, high } of syllables) {
      for (const pitch of [low, high, [3600]]) {
        hiss(out, { at, length, pitch, gain: 0.35, attack: 0.12, hold: length * 0.35 }, 10);
      }
    }
  },
  /** The lullaby climbs out of its scale, into a major chord. */
  win(out) {
    musicBox(out, [E / 2, A / 2, B / 2, E, A, 1109, E * 2], 0.2);
    for (const hertz of [220, 330, 554]) {
      tone(out, { at: 0.6, pitch: [hertz], length: 3.2, gain: 0.07, attack: 0.7, hold: 0.6 }, "triangle");
    }
  },
  /** The lullaby runs down, ever flatter. */
  lose(out) {
    musicBox(out, [C, B * 0.99, A * 0.98, F * 0.97, E * 0.95], 0.42);
    bell(out, 2.1, 110, 2.4, 0.22);
  },
};

/** @typedef {keyof typeof CUES} Cue */
