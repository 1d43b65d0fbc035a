/** Times a cry from the moment this device showed the roll, so that a slow connection costs nothing. */

import { offers } from "./offers.js";

/** @import {Frame, Table} from "./types.js" */

export class Race {
  #table;
  /** @type {number | null} */
  #roll = null;
  #shownAt = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {Frame} frame */
  update({ view, paused }) {
    const roll = view.phase === "cry" && !paused ? view.roll : null;
    if (roll === this.#roll) return;
    this.#roll = roll;
    this.#shownAt = performance.now();
    requestAnimationFrame(() => {
      this.#shownAt = performance.now();
    });
  }

  /**
   * A touch or a sound that began before the die was shown is no answer to it.
   *
   * @param {number | undefined} seat
   * @param {number} at On the scale of `performance.now()`.
   */
  cry(seat, at) {
    if (this.#roll === null || at < this.#shownAt) return undefined;
    return offers(this.#table, "cry", seat)[0]?.take({ reactionMs: Math.round(at - this.#shownAt) });
  }
}
