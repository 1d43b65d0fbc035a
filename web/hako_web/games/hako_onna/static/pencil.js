/** A player's own marks on the map. They belong to one seat in one game, and stay in this browser. */

import { recall, remember } from "../../../static/js/kit.js";

export const PENCIL_MARKS = /** @type {const} */ (["check", "question", "deadly"]);

const STORE = "hako-onna.pencil";
const MOST_GAMES = 10;

/** @typedef {Record<string, string | undefined>} Marks By shadow. */

/** @returns {[game: string | null, marks: Marks][]} The latest first. */
const stored = () => recall(STORE, []);

export class Pencil {
  #game;

  /** @param {string | null} game The table's id. */
  constructor(game) {
    this.#game = game;
    this.marks = stored().find(([id]) => id === game)?.[1] ?? {};
  }

  /**
   * @param {string} shadow
   * @param {string} mark
   */
  toggle(shadow, mark) {
    this.marks = { ...this.marks, [shadow]: this.marks[shadow] === mark ? undefined : mark };
    const others = stored().filter(([id]) => id !== this.#game);
    remember(STORE, [[this.#game, this.marks], ...others].slice(0, MOST_GAMES));
  }
}
