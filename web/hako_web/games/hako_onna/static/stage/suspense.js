/**
 * Keeps an outcome off the screen while a lid creeps open, or a card that could make a noise turns. The wait
 * is the same whatever the outcome, and the frames are only late, never lost.
 *
 * @import { Event, Frame } from "../types.js"
 */

import { fieldOf } from "../parts/tagged.js";

const CREEP_MS = 1700;
const TURN_MS = 1000;
/** A page that has fallen further behind than this many moves catches up without suspense. */
const MOST_BEHIND = 3;

/** @param {Event[]} events */
function peekIn(events) {
  const fatal = events.some(
    (event) => fieldOf(event.type === "prompted" ? event.phase : event, "cause") === "peek",
  );
  const opened = events.find(({ type }) => type === "peeked" || (fatal && type === "ghosts_shown"));
  return fieldOf(opened, "shadow");
}

/**
 * Whether the player has a window to answer or, at the swift pace, a turn to take. A noise or a death is still
 * waited for, so that the next player's phone does not give it away.
 *
 * @param {Frame} frame
 * @param {Event[]} unshown
 */
function wouldBlock({ legal, view, seat }, unshown) {
  if (legal.length === 0) return false;
  const { pace } = view.rules.options;
  if (view.window) return pace !== "untimed";
  const own = unshown.some(
    (event) => (event.type === "peeked" || event.type === "card_flipped") && event.seat === seat,
  );
  const dire = unshown.some(({ type }) => type === "ghosts_shown" || type === "noise");
  return pace === "swift" && !own && !dire;
}

export class Suspense {
  /** @type {Frame | null} */
  #shown = null;
  /** @type {Frame[]} The first is the one that is being held back. */
  #waiting = [];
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
    const idle = this.#waiting.length === 0;
    this.#waiting.push(frame);
    const unshown = this.#waiting.flatMap(({ events }) => events);
    if (unwanted || wouldBlock(frame, unshown)) {
      this.stop();
      this.#display({ ...frame, events: unshown });
    } else if (idle) this.#proceed();
  }

  /** A player who is ready need not wait. */
  skip() {
    this.#release();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#waiting = [];
  }

  #release() {
    clearTimeout(this.#timer);
    const frame = this.#waiting.shift();
    if (frame) this.#display(frame);
    this.#proceed();
  }

  #proceed() {
    const [frame, shown] = [this.#waiting[0], this.#shown];
    if (!frame) return;
    const creeping = peekIn(frame.events);
    const flipped = frame.events.find((event) => event.type === "card_flipped");
    const turning = shown?.view.sound.chance ? flipped?.card : undefined;
    const crept = performance.now() - (this.#liftedAt ?? performance.now());
    const wait = creeping ? CREEP_MS - crept : turning === undefined ? 0 : TURN_MS;
    const behind = this.#waiting.filter(({ events }) => events.length > 0).length > MOST_BEHIND;
    if (!shown || wait <= 0 || behind) return this.#release();
    this.#timer = setTimeout(() => this.#release(), wait);
    this.#display({ ...shown, events: [], missed: 0, legal: [], pending: null, creeping, turning });
  }

  /** @param {Frame} frame */
  #display(frame) {
    const lifting = frame.creeping || (frame.pending ?? fieldOf(frame.view.phase, "intent"))?.type === "peek";
    this.#liftedAt = lifting ? (this.#liftedAt ?? performance.now()) : null;
    this.#shown = frame;
    this.#show(frame);
  }
}
