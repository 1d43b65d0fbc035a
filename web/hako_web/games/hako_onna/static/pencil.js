/** A player's own marks on the map. They stay in this tab, and survive a reload. */

export const PENCIL_MARKS = /** @type {const} */ (["check", "question", "deadly"]);

export class Pencil {
  #key = `hako-onna:pencil:${location.pathname}`;
  /** @type {Record<string, string | undefined>} By shadow. */
  marks = {};

  constructor() {
    try {
      this.marks = JSON.parse(sessionStorage.getItem(this.#key) ?? "{}");
    } catch {
      // Storage is switched off, so marks last until the page is reloaded.
    }
  }

  /**
   * @param {string} shadow
   * @param {string} mark
   */
  toggle(shadow, mark) {
    this.#save({ ...this.marks, [shadow]: this.marks[shadow] === mark ? undefined : mark });
  }

  erase() {
    this.#save({});
  }

  /** @param {Pencil["marks"]} marks */
  #save(marks) {
    this.marks = marks;
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(marks));
    } catch {
      // As above.
    }
  }
}
