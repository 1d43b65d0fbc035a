/** A player's own marks on the map. */

import { Kept } from "./kept.js";

export const PENCIL_MARKS = /** @type {const} */ (["check", "question", "deadly"]);

export class Pencil {
  /** @type {Kept<Record<string, string | undefined>>} By shadow. */
  #kept;

  /** @param {string | null} game The table's id. */
  constructor(game) {
    this.#kept = new Kept("pencil", game, {});
  }

  get marks() {
    return this.#kept.value;
  }

  /**
   * @param {string} shadow
   * @param {string} mark
   */
  toggle(shadow, mark) {
    this.#kept.save({ ...this.marks, [shadow]: this.marks[shadow] === mark ? undefined : mark });
  }
}
