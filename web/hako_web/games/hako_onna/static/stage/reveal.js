/**
 * Plays the story of a finished game on the map. The beat on show follows from the time of day alone, so every
 * screen shows the same one, however late it was drawn, throttled or reloaded.
 *
 * @import { Scene } from "../scene.js"
 * @import { Beat } from "./story.js"
 * @import { Cue } from "./pacing.js"
 * @typedef {{beat: Beat, progress: number}} Playing
 */

import { announce } from "../../../../static/js/kit.js";
import { paced, WHOLE_MS } from "./pacing.js";
import { story } from "./story.js";

/** Time for the last lid, a death, and the ending's picture. */
const BEFORE_MS = 11_000;
/** A night of many lies runs over its minute, but a page that opens this late does not ask. */
const LATEST_MS = 3 * WHOLE_MS;
/** Timers stand still while a phone sleeps, so the clock is looked at this often. */
const GLANCE_MS = 500;

export class Reveal {
  #scene;
  #timer = 0;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
  }

  /** Whether the story that everybody watches is about to start. */
  coming = false;

  /** Joins the story that everybody watches. @param {number} endedAt On the scale of `Date.now()`. */
  join(endedAt) {
    const startsAt = endedAt + BEFORE_MS;
    if (Date.now() > startsAt + LATEST_MS) return;
    this.coming = Date.now() < startsAt + WHOLE_MS;
    this.#follow(paced(story(this.#scene)), startsAt);
  }

  /** Plays it again, on this screen alone. */
  replay() {
    this.stop();
    this.#follow(paced(story(this.#scene)), Date.now());
  }

  stop() {
    clearTimeout(this.#timer);
    this.coming = false;
    this.#scene.revealing = null;
    this.#scene.draw();
  }

  /**
   * @param {Cue[]} cues
   * @param {number} startsAt
   */
  #follow(cues, startsAt) {
    const scene = this.#scene;
    const elapsed = Date.now() - startsAt;
    const at = cues.findIndex(({ until }) => elapsed < until);
    const cue = cues[at];
    if (!cue) return this.stop();
    const wait = (elapsed < 0 ? 0 : cue.until) - elapsed;
    this.#timer = setTimeout(() => this.#follow(cues, startsAt), Math.min(wait, GLANCE_MS));
    if (elapsed < 0 || cue.beat === scene.revealing?.beat) return;
    this.coming = false;
    scene.revealing = { beat: cue.beat, progress: (at + 1) / cues.length };
    announce(cue.beat.text);
    scene.draw();
  }
}
