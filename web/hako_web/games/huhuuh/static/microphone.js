/** Listens for a real cry. Only its loudness is measured, on this device; no sound is kept or sent. */

import { openMicrophone } from "../../../static/js/kit.js";

const POLL_MS = 20;
/** A clap or a bump is over sooner than this. */
const SHORTEST_CRY_MS = 140;
const SILENCE_DB = -60;

export class Microphone {
  /** The loudness, from 0 to 1, that counts as a cry. */
  threshold = 0.65;
  /** @type {(loudness: number) => void} */
  onLoudness = () => {};
  #onCry;
  /** @type {(() => void) | null} */
  #release = null;
  /** @type {number | null} */
  #loudSince = null;
  #stops = 0;

  /** @param {(began: number) => void} onCry Called while a cry lasts, with the time at which it began. */
  constructor(onCry) {
    this.#onCry = onCry;
  }

  get listening() {
    return this.#release !== null;
  }

  /** Rejects, as `getUserMedia` does, if the player or the device refuses. */
  async start() {
    const audio = { echoCancellation: true, autoGainControl: false, noiseSuppression: false };
    this.stop();
    const stops = this.#stops;
    const { stream, release: hangUp } = await openMicrophone(audio);
    // The game may have ended while the browser was asking for permission.
    if (stops !== this.#stops) return hangUp();
    const context = new AudioContext();
    const analyser = new AnalyserNode(context, { fftSize: 1024 });
    context.createMediaStreamSource(stream).connect(analyser);
    const samples = new Float32Array(analyser.fftSize);
    const poll = setInterval(() => {
      analyser.getFloatTimeDomainData(samples);
      this.#hear(loudnessOf(samples));
    }, POLL_MS);
    this.#release = () => {
      clearInterval(poll);
      hangUp();
      void context.close();
    };
  }

  stop() {
    this.#stops += 1;
    this.#release?.();
    this.#release = null;
    this.#hear(0);
  }

  /** @param {number} loudness */
  #hear(loudness) {
    const now = performance.now();
    this.onLoudness(loudness);
    this.#loudSince = loudness < this.threshold ? null : (this.#loudSince ?? now);
    if (this.#loudSince !== null && now - this.#loudSince >= SHORTEST_CRY_MS) this.#onCry(this.#loudSince);
  }
}

/** @param {Float32Array} samples */
function loudnessOf(samples) {
  const power = samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;
  return Math.max(0, 1 - (10 * Math.log10(power)) / SILENCE_DB);
}
