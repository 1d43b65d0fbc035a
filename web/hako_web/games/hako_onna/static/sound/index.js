/**
 * The game's sound, and when it may be heard. A browser keeps audio suspended until a tap, and suspends it
 * again for a phone call. What falls in such a gap is dropped: a late scream would be a false one.
 */

import { claimSpeaker } from "../../../../static/js/kit.js";
import { startAmbience } from "./ambience.js";
import { CUES } from "./cues.js";
import { startHeartbeat } from "./heartbeat.js";
import { openOutput } from "./output.js";
import { vibrate } from "./vibration.js";

/**
 * @typedef {import("./cues.js").Cue} Cue
 * @typedef {ReturnType<typeof createSound>} Sound
 */

const GESTURES = ["pointerup", "touchend", "keydown"];

/**
 * Something that goes on until it is stopped, as a function to call with whether it should.
 *
 * @param {(out: AudioNode) => () => void} start
 * @returns {(out: AudioNode | undefined) => void} Plays into `out`, or stops if there is none.
 */
function sustained(start) {
  /** @type {(() => void) | undefined} */
  let stop;
  return (out) => {
    if (out) stop ??= start(out);
    else {
      stop?.();
      stop = undefined;
    }
  };
}

export function createSound() {
  /** @type {AudioContext | undefined} */
  let context;
  /** Open only while sound can be heard. @type {ReturnType<typeof openOutput> | undefined} */
  let output;
  let muted = false;
  let ambient = false;
  let tension = 0;
  const ambience = sustained(startAmbience);
  const heartbeat = sustained((out) => startHeartbeat(out, () => tension));
  const lifetime = new AbortController();

  function update() {
    if (context?.state === "running" && !muted) output ??= openOutput(context);
    else {
      output?.cut();
      output = undefined;
    }
    ambience(ambient ? output?.input : undefined);
    heartbeat(tension > 0 ? output?.input : undefined);
  }

  function wake() {
    if (muted || lifetime.signal.aborted || !("AudioContext" in window)) return;
    if (navigator.userActivation?.hasBeenActive === false) return;
    if (!context) {
      claimSpeaker();
      context = new AudioContext();
      context.addEventListener("statechange", update);
    }
    // A refusal needs no handling: the next tap asks again.
    context.resume().then(update, () => {});
  }

  /** Gives the speakers back, so that a silent phone interrupts no call and spends no battery. */
  function release() {
    context?.close();
    context = undefined;
    update();
  }

  const listening = { capture: true, signal: lifetime.signal };
  for (const type of [...GESTURES, "visibilitychange"]) document.addEventListener(type, wake, listening);
  // A tap in the lobby counts. Wait for the caller, who may be about to mute.
  queueMicrotask(wake);

  return {
    /** @param {Cue} cue */
    play(cue) {
      if (output && context?.state === "running") CUES[cue](output.input);
    },
    vibrate,
    /** @param {boolean} on */
    setAmbience(on) {
      ambient = on;
      update();
    },
    /** @param {number} level From 0, which stops the heartbeat, to 1. */
    setTension(level) {
      tension = Math.min(level, 1);
      update();
    },
    /** @param {boolean} on */
    setMuted(on) {
      if (on === muted) return;
      muted = on;
      if (muted) release();
      else wake();
    },
    close() {
      lifetime.abort();
      release();
    },
  };
}
