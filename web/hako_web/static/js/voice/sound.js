/**
 * The call's audio. The microphone is connected to each link that may hear it. Any other link's encoder gets
 * exact zeros, so the packets go on, and hold nothing of what is said.
 */

import { claimSpeaker, openMicrophone } from "../audio-session.js";
import { h } from "../kit/dom.js";

const SPEECH = { echoCancellation: true, noiseSuppression: true, autoGainControl: true };
const AUDIBLE = 0.02;
/** A light stays on between words. */
const AFTERGLOW_MS = 700;

/** @typedef {"insecure" | "refused" | "missing" | "busy"} Trouble */

export class Sound {
  /** @type {Trouble | null} Why there is no microphone. */
  trouble = null;
  /** Holds an `audio` element for each link: what those play, a browser's echo canceller knows of. */
  element = h("div", { hidden: true });
  #context = new AudioContext();
  #plain = new GainNode(this.#context);
  /** @type {AudioNode | null} */
  #ghostly = null;
  /** @type {Awaited<ReturnType<typeof openMicrophone>> | null} */
  #microphone = null;
  /** @type {AudioNode | null} */
  #source = null;
  #asking = false;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    this.#context.onstatechange = changed;
  }

  get capturing() {
    return this.#microphone?.stream.active ?? false;
  }

  /** A browser holds sound back until a tap, unless the page has the microphone. */
  get awaitsTap() {
    return this.#context.state !== "running" || this.#players.some((player) => player.paused);
  }

  /** The microphone, for an outlet to send. @param {boolean} haunting */
  voice(haunting) {
    if (!haunting) return this.#plain;
    this.#ghostly ??= ghostly(this.#plain);
    return this.#ghostly;
  }

  async capture() {
    if (this.#asking || this.capturing) return;
    this.#asking = true;
    this.#hangUp();
    try {
      this.#microphone = await openMicrophone(SPEECH);
      if (this.#context.state === "closed") return this.#hangUp();
      const { stream } = this.#microphone;
      this.#source = this.#context.createMediaStreamSource(stream);
      this.#source.connect(this.#plain);
      for (const track of stream.getTracks()) track.onended = () => this.capture();
      this.trouble = null;
    } catch (error) {
      this.trouble = troubleOf(error);
    } finally {
      this.#asking = false;
    }
    this.wake();
    this.#changed();
  }

  /** A refusal needs no handling: `awaitsTap` shows it. */
  wake() {
    claimSpeaker();
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
    for (const player of this.#players) if (player.paused) player.play().then(this.#changed, this.#changed);
  }

  /** Two rising notes: more people are about to hear. */
  warn() {
    const context = this.#context;
    if (context.state !== "running") return;
    const now = context.currentTime;
    const note = new OscillatorNode(context, { frequency: 587 });
    const level = new GainNode(context, { gain: 0 });
    note.frequency.setValueAtTime(880, now + 0.11);
    level.gain.setTargetAtTime(0.12, now, 0.01).setTargetAtTime(0, now + 0.2, 0.03);
    note.connect(level).connect(context.destination);
    note.start();
    note.stop(now + 0.4);
  }

  outlet() {
    return new Outlet(this.#context, (player) => {
      this.element.append(player);
      this.wake();
    });
  }

  close() {
    this.#hangUp();
    this.#context.onstatechange = null;
    void this.#context.close();
  }

  get #players() {
    return [...this.element.querySelectorAll("audio")];
  }

  #hangUp() {
    this.#source?.disconnect();
    this.#microphone?.release();
    this.#source = this.#microphone = null;
  }
}

/** One link's sound, out and in. */
export class Outlet {
  #context;
  #zeros;
  /** @type {AudioNode | null} */
  #voice = null;
  #out;
  #meter;
  #samples = new Float32Array(1024);
  #spokeAt = -Infinity;
  #player = h("audio");
  /** @type {AudioNode | null} */
  #incoming = null;
  #place;

  /**
   * @param {AudioContext} context
   * @param {(player: HTMLAudioElement) => void} place
   */
  constructor(context, place) {
    this.#context = context;
    this.#place = place;
    this.#out = new MediaStreamAudioDestinationNode(context, { channelCount: 1 });
    this.#meter = new AnalyserNode(context, { fftSize: this.#samples.length });
    // A stream with nothing connected to it may stop, and its packets with it.
    this.#zeros = new ConstantSourceNode(context, { offset: 0 });
    this.#zeros.connect(this.#out);
    this.#zeros.start();
    this.#player.muted = true;
  }

  get stream() {
    return this.#out.stream;
  }

  /** Measured from what is played, so a light tells no more than the sound does. */
  get speaking() {
    if (this.#player.muted) return false;
    this.#meter.getFloatTimeDomainData(this.#samples);
    if (this.#samples.some((sample) => sample > AUDIBLE)) this.#spokeAt = performance.now();
    return performance.now() - this.#spokeAt < AFTERGLOW_MS;
  }

  /** @param {AudioNode | null} voice */
  send(voice) {
    if (voice === this.#voice) return;
    this.#voice?.disconnect(this.#out);
    voice?.connect(this.#out);
    this.#voice = voice;
  }

  /** iOS ignores `volume`, and obeys `muted`. @param {boolean} on */
  listen(on) {
    this.#player.muted = !on;
  }

  /** @param {MediaStreamTrack} track */
  play(track) {
    if (track.kind !== "audio" || this.#incoming) return;
    const stream = new MediaStream([track]);
    this.#player.srcObject = stream;
    this.#incoming = this.#context.createMediaStreamSource(stream);
    this.#incoming.connect(this.#meter);
    this.#place(this.#player);
  }

  close() {
    this.send(null);
    this.#zeros.stop();
    for (const track of this.stream.getTracks()) track.stop();
    this.#incoming?.disconnect();
    this.#player.srcObject = null;
    this.#player.remove();
  }
}

/**
 * A thin voice with two wavering doubles. It has no feedback, so nothing of it outlasts a warning.
 *
 * @param {AudioNode} voice
 */
function ghostly(voice) {
  const { context } = voice;
  const mix = new GainNode(context, { gain: 0.55 });
  const thin = voice.connect(new BiquadFilterNode(context, { type: "highpass", frequency: 280 }));
  thin.connect(mix);
  for (const { delayTime, frequency, depth } of [
    { delayTime: 0.03, frequency: 5.3, depth: 0.0016 },
    { delayTime: 0.13, frequency: 0.6, depth: 0.012 },
  ]) {
    const double = new DelayNode(context, { delayTime });
    const waver = new OscillatorNode(context, { frequency });
    waver.connect(new GainNode(context, { gain: depth })).connect(double.delayTime);
    waver.start();
    thin.connect(double).connect(mix);
  }
  return mix;
}

/**
 * @param {unknown} error
 * @returns {Trouble}
 */
function troubleOf(error) {
  const name = error instanceof Error && error.name;
  if (!isSecureContext) return "insecure";
  return name === "NotAllowedError" ? "refused" : name === "NotFoundError" ? "missing" : "busy";
}
