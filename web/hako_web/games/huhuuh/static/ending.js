/** The way to the next game. It lies where the die was, so it waits for the ending, and for a tapping child. */

import { h } from "../../../static/js/kit.js";

/** @import {Frame, Table} from "./types.js" */

/** The last ghost's flight, the dance and the tune. */
const ENDING_MS = 4500;
const STILL_MS = 1000;

export class Ending {
  element = h("div", { class: "ending" });
  #table;
  /** @type {boolean | undefined} */
  #over;
  #dueAt = 0;
  #timer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {Frame} frame */
  update({ outcome }) {
    const over = outcome !== null;
    if (over === this.#over) return;
    const watched = this.#over === false && this.#table.mode !== "replay";
    this.#over = over;
    this.stop();
    this.element.replaceChildren();
    if (!over) return;
    this.element.append(this.#table.endActions());
    if (!watched) return;
    this.element.classList.add("waiting");
    this.#dueAt = performance.now() + ENDING_MS;
    addEventListener("pointerdown", this.#wait);
    this.#wait();
  }

  stop() {
    clearTimeout(this.#timer);
    removeEventListener("pointerdown", this.#wait);
    this.element.classList.remove("waiting");
  }

  #wait = () => {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.stop(), Math.max(STILL_MS, this.#dueAt - performance.now()));
  };
}
