/** What this browser keeps for one seat in one game, and never sends. It outlasts the tab. */

import { recall, remember } from "../../../static/js/kit.js";

const MOST_GAMES = 10;

/** @template Value */
export class Kept {
  #store;
  #game;

  /**
   * @param {string} name
   * @param {string | null} game The table's id.
   * @param {Value} otherwise
   */
  constructor(name, game, otherwise) {
    this.#store = `hako-onna.${name}`;
    this.#game = game;
    this.value = this.#all().find(([id]) => id === game)?.[1] ?? otherwise;
  }

  /** @param {Value} value */
  save(value) {
    this.value = value;
    const others = this.#all().filter(([id]) => id !== this.#game);
    remember(this.#store, [[this.#game, value], ...others].slice(0, MOST_GAMES));
  }

  /** @returns {[game: string | null, value: Value][]} The latest first. */
  #all() {
    return recall(this.#store, []);
  }
}
