/**
 * Keeps a peek's outcome off the screen until the lid has had time to creep. The wait is the same whatever is
 * under the lid, and the frames are only late, never lost.
 *
 * @import { Event, Frame } from "../types.js"
 */

import { fieldOf } from "../parts/tagged.js";

const CREEP_MS = 1700;

/** @param {Event[]} events */
function peekIn(events) {
  const fatal = events.some(
    (event) => fieldOf(event.type === "prompted" ? event.phase : event, "cause") === "peek",
  );
  const opened = events.find(({ type }) => type === "peeked" || (fatal && type === "ghosts_shown"));
  return fieldOf(opened, "shadow");
}

/**
 * Whether the player has a window to answer or, at the swift pace, a turn to take. A death is still waited
 * for, so that the next player's phone does not give it away.
 *
 * @param {Frame} frame
 * @param {Event[]} unshown
 */
function wouldBlock({ legal, view }, unshown) {
  if (legal.length === 0) return false;
  const { pace } = view.rules.options;
  if (view.window) return pace !== "untimed";
  const fatal = unshown.some(({ type }) => type === "ghosts_shown");
  return pace === "swift" && view.phase.type !== "peeking" && !fatal;
}

export class Suspense {
  /** @type {Frame | null} */
  #shown = null;
  /** @type {Frame | null} */
  #held = null;
  /** @type {number | null} */
  #liftedAt = null;
  #timer = 0;
  #show;

  /** @param {(frame: Frame) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /**
   * @param {Frame} frame
   * @param {boolean} unwanted The player wants no suspense.
   */
  offer(frame, unwanted) {
    const hurry = unwanted || wouldBlock(frame, [...(this.#held?.events ?? []), ...frame.events]);
    const shadow = peekIn(frame.events);
    const wait = (this.#liftedAt ?? performance.now()) + CREEP_MS - performance.now();
    if (this.#held) {
      this.#held = { ...frame, events: [...this.#held.events, ...frame.events] };
      if (hurry) this.#release();
    } else if (shadow && this.#shown && wait > 0 && !hurry) {
      this.#held = frame;
      this.#timer = setTimeout(() => this.#release(), wait);
      this.#display({ ...this.#shown, events: [], missed: 0, legal: [], pending: null, creeping: shadow });
    } else this.#display(frame);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #release() {
    const frame = this.#held;
    this.stop();
    this.#held = null;
    if (frame) this.#display(frame);
  }

  /** @param {Frame} frame */
  #display(frame) {
    const lifting = frame.creeping || (frame.pending ?? fieldOf(frame.view.phase, "intent"))?.type === "peek";
    this.#liftedAt = lifting ? (this.#liftedAt ?? performance.now()) : null;
    this.#shown = { ...frame, history: [...frame.history] };
    this.#show(frame);
  }
}
