/**
 * A visitor's plan: a room to walk to, or a shadow to look into. It is made at any time, lasts for as many
 * turns as the walk takes, and is called off when the situation changes. Nothing is played without a tap.
 *
 * @import { Choice, Scene } from "./scene.js"
 * @import { Event } from "./types.js"
 *
 * @typedef {object} Made
 * @property {string} place
 * @property {number} since The length of the history when it was made.
 * @property {number} moves How far it was when last looked at.
 * @property {string} look How the shadow looked when it was made.
 */

import { t, toast } from "../../../static/js/kit.js";
import { Kept } from "./kept.js";
import { isShadow, roomOf } from "./parts/places.js";
import { fieldOf } from "./parts/tagged.js";

/**
 * The next room on the way to a place, and how many moves away it is. Undefined if no way is open.
 *
 * @param {Scene} scene
 * @param {string} place
 * @returns {{next?: string, moves: number} | undefined}
 */
export function wayTo(scene, place) {
  return roomOf(place) === scene.here ? { moves: 0 } : scene.view.own?.ahead?.ways[roomOf(place)];
}

/**
 * The offer that leads towards a place. A free step comes before a move, since it leaves the main action.
 *
 * @param {Scene} scene
 * @param {string} place
 */
export function towards(scene, place) {
  const room = wayTo(scene, place)?.next;
  if (room) return scene.offer("step", { room }) ?? scene.offer("go", { room });
  return scene.offer("peek", { shadow: place, goggles: undefined });
}

export class Plan {
  #scene;
  /** @type {Kept<Made | null>} */
  #kept;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    this.#kept = new Kept("plan", scene.table.id, /** @type {Made | null} */ (null));
  }

  get place() {
    return this.#kept.value?.place;
  }

  /** What the player would have touched to choose it. @returns {Choice} */
  get choice() {
    const { place } = this;
    return place ? { room: roomOf(place), shadow: isShadow(place) ? place : undefined } : {};
  }

  /** @param {string} place */
  make(place) {
    const moves = wayTo(this.#scene, place)?.moves ?? 0;
    this.#kept.save({ place, moves, since: this.#scene.frame.history.length, look: this.#look(place) });
  }

  /**
   * A place that takes more than one action becomes the plan. A look round this room does not end a longer walk.
   *
   * @param {string} goal
   */
  setOutFor(goal) {
    const moves = wayTo(this.#scene, goal)?.moves ?? 0;
    const pausing = moves === 0 && roomOf(this.place ?? goal) !== roomOf(goal);
    if (moves > (isShadow(goal) ? 0 : 1)) this.make(goal);
    else if (goal !== this.place && !pausing) this.drop();
  }

  drop() {
    this.#kept.save(null);
  }

  /** To be called with each frame. Forgets a plan that is done, and calls off one that no longer stands. */
  review() {
    const made = this.#kept.value;
    if (!made) return;
    const { view, frame, here } = this.#scene;
    const { place } = made;
    const news = frame.history.slice(made.since);
    const looked = news.some(
      (event) => event.type === "peeked" && event.seat === view.seat && event.shadow === place,
    );
    if (!view.own || view.reveal || looked || place === here) return this.drop();
    const way = wayTo(this.#scene, place);
    const rooms = [roomOf(place), way?.next];
    /** @param {Event} event */
    const upsets = (event) =>
      (["peeked", "struck", "tile_left"].includes(event.type) && fieldOf(event, "shadow") === place) ||
      (event.type === "ghosts_shown" && rooms.includes(roomOf(event.shadow))) ||
      (event.type === "screamed" && rooms.includes(event.room)) ||
      (event.type === "interrupted" && event.seat === view.seat) ||
      event.type === "phone_rang";
    if (!way || way.moves > made.moves || this.#look(place) !== made.look || news.some(upsets)) {
      this.drop();
      toast(t("plan.off"));
    } else if (way.moves < made.moves) this.#kept.save({ ...made, moves: way.moves });
  }

  /** @param {string} place */
  #look(place) {
    const { table, notes } = this.#scene.view;
    return `${table.shadows[place]} ${notes.ghosts.includes(place)}`;
  }
}
