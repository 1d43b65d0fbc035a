/** The die: a button for whoever rolls, and the face that everybody races to read. */

import { fill, h, onPress, t } from "../../../static/js/kit.js";
import { offers, sending } from "./offers.js";
import { dieFaces, picture } from "./pictures.js";

/** @import {Frame, Table} from "./types.js" */

export class Die {
  #table;
  #faces = dieFaces();
  #cube = picture("die");
  #button = h("button", { class: "die", ...onPress(() => offers(this.#table, "roll")[0]?.take()) });
  #sand = h("span");
  #hourglass = h("div", { class: "hourglass" }, this.#sand);
  /** @type {number | undefined} */
  #endsAt;
  element = h(
    "div",
    { class: "die-place" },
    this.#button,
    picture("hand", { class: "hand" }),
    this.#hourglass,
  );

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {Frame} frame */
  update({ view }) {
    const face = view.phase === "roll" ? null : view.face;
    const offered = offers(this.#table, "roll").length > 0;
    fill(this.#button, (face && this.#faces.get(face)) || this.#cube);
    this.#button.setAttribute(
      "aria-label",
      face ? t("die.shows", { face: t(`face.${face}`) }) : t("die.roll"),
    );
    this.#button.setAttribute("aria-disabled", String(!offered));
    this.#button.toggleAttribute("data-next", offered);
    this.#button.dataset.state = face ? "landed" : sending(this.#table, "roll") ? "rolling" : "resting";
    this.#runHourglass();
  }

  #runHourglass() {
    const { clock, preferences } = this.#table;
    this.#hourglass.classList.toggle("running", clock !== null);
    if (!clock || clock.endsAt === this.#endsAt) return;
    this.#endsAt = clock.endsAt;
    const duration = Math.max(0, clock.endsAt - performance.now());
    const easing = preferences.reducedMotion ? "steps(3)" : "linear";
    this.#sand.animate({ scale: [`${duration / (clock.seconds * 1000)} 1`, "0 1"] }, { duration, easing });
  }
}
