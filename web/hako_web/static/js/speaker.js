/** The page's one `AudioContext`. Browsers allow sound only after a tap or a key, and this outlives each game. */

import { claimSpeaker } from "./audio-session.js";

/** @type {AudioContext | null} */
let context = null;

function wake() {
  if (!("AudioContext" in window)) return;
  context ??= new AudioContext();
  // A refusal needs no handling: the next tap asks again.
  if (context.state !== "running") context.resume().catch(() => {});
}

/** Whether a tap is all that stands between this page and its sound. */
export function awaitsTap() {
  return "AudioContext" in window && !context;
}

/** Null while nothing can be heard. What falls then is dropped: a suspended context would play it late. */
export function speaker() {
  if (context?.state !== "running") return null;
  claimSpeaker();
  return context;
}

for (const type of ["pointerup", "click", "keydown"]) addEventListener(type, wake, { capture: true });
if (navigator.userActivation?.hasBeenActive) wake();
