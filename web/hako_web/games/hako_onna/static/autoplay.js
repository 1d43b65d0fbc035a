/**
 * Sends the moves that need no tap of their own: a flip that cannot make a noise, the rest of a turn that one
 * tap has chosen, and what the view calls obvious. Each is an ordinary member of `legal`.
 *
 * @import { Scene } from "./scene.js"
 * @import { Action, Event, View } from "./types.js"
 *
 * @typedef {object} Errand What one tap asked for, this turn.
 * @property {string | Action} goal A place to head for, or an action that a quiet flip or her scream will open.
 * @property {boolean} planned It was the plan before the tap.
 * @property {View} from The view that was tapped.
 * @property {number} since The length of the history then.
 */

import { isShadow } from "./parts/places.js";
import { towards } from "./plan.js";

/** @type {Event["type"][]} After any of these the player chooses afresh. */
const STOPS = ["turn_began", "her_turn_began", "noise", "interrupted"];

export class Autoplay {
  #scene;
  /** @type {Errand | null} */
  #errand = null;
  /** @type {View | null} No view is answered twice. */
  #answered = null;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
  }

  /**
   * Whether the question on screen is one that the page answers, and so is not put to the player. It is put to
   * them if the page's answer did not count, as when a pause got there first.
   */
  get busy() {
    const { view, frame } = this.#scene;
    const failed = view === this.#answered && !frame.pending;
    return !failed && view !== this.#errand?.from && this.#next() !== undefined;
  }

  /**
   * @param {string | Action} goal
   * @param {Action} [first] What the tap itself plays: a risky flip, her scream or her silence.
   */
  start(goal, first) {
    const { plan, view, frame } = this.#scene;
    if (frame.pending) return;
    this.#errand = { goal, planned: goal === plan.place, from: view, since: frame.history.length };
    if (typeof goal === "string") plan.setOutFor(goal);
    this.#scene.closeSheet();
    return this.#send(first ?? this.#next());
  }

  stop() {
    this.#errand = null;
  }

  /** To be called after each frame. */
  advance() {
    const { view, frame } = this.#scene;
    if (frame.pending || view === this.#answered) return;
    const action = this.#next();
    if (action) this.#send(action);
    else if (frame.paused || view.phase.type === "acting") this.stop();
  }

  /** @param {Action | undefined} action */
  async #send(action) {
    const { table, view } = this.#scene;
    if (!action) return;
    this.#answered = view;
    if (await table.act(action, { automatic: action === view.obvious })) return;
    this.stop();
    this.#scene.draw();
  }

  /** @returns {Action | undefined} */
  #next() {
    const scene = this.#scene;
    const { view, frame } = scene;
    const errand = this.#errand;
    if (frame.legal.length === 0) return undefined;
    if (view.obvious) return view.obvious;
    if (!errand || frame.history.slice(errand.since).some(({ type }) => STOPS.includes(type)))
      return undefined;
    const { goal } = errand;
    switch (view.phase.type) {
      case "flipping":
        return view.sound.chance === 0 ? scene.offer("flip") : undefined;
      case "acting":
        return typeof goal === "string"
          ? towards(scene, goal)
          : frame.legal.find((action) => JSON.stringify(action) === JSON.stringify(goal));
      case "finishing": {
        // Arriving in a room is a reason to share. A companion can still be given a find in their own turn.
        const through =
          typeof goal === "string" && (goal === scene.plan.place || (errand.planned && isShadow(goal)));
        return through ? scene.offer("end_turn") : undefined;
      }
      case "her_setting":
        // Everybody sees that her hand is empty, so haste tells them nothing.
        return view.table.hand === 0 ? scene.offer("skip") : undefined;
      default:
        return undefined;
    }
  }
}
