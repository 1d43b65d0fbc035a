/** The optional turn clock: a row above the game. Once it has appeared it stays, so that the game does not jump. */

import { h } from "../kit/dom.js";
import { fill } from "../kit/fill.js";
import { t } from "../kit/i18n.js";
import { announce } from "../kit/notices.js";

const TICK_MS = 250;
const WARNING_SECONDS = 10;

export class TurnClock {
  element = h("div", { class: "turn-clock", role: "timer", "aria-label": t("clock.label"), hidden: true });
  #stay;
  #timer = 0;
  #wasLate = false;

  /** @param {import("./stay.js").Stay} stay */
  constructor(stay) {
    this.#stay = stay;
  }

  draw() {
    this.stop();
    const { room, turnClock, connected } = this.#stay.seat;
    const clock = connected && room.waiting?.clocked ? turnClock : null;
    const left = clock ? Math.max(0, clock.endsAt - performance.now()) / 1000 : 0;
    const late = clock !== null && left <= WARNING_SECONDS;
    if (clock || room.phase === "over") this.element.hidden = !clock;
    this.element.classList.toggle("late", late);
    fill(
      this.element,
      h("span", { class: "track" }, clock && h("span", { style: { scale: `${left / clock.seconds} 1` } })),
      clock && h("span", {}, t("clock.left", { seconds: Math.ceil(left) })),
    );
    if (late && !this.#wasLate && room.waiting?.players.some((id) => this.#stay.seatOf(id))) {
      announce(t("clock.warning", { seconds: Math.ceil(left) }), { interrupt: true });
    }
    this.#wasLate = late;
    if (left > 0) this.#timer = setTimeout(() => this.draw(), TICK_MS);
  }

  stop() {
    clearTimeout(this.#timer);
  }
}
