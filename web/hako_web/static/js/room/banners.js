/** What stands above every screen while it lasts: a lost connection, a pause, a question for the table. */

import { h } from "../kit/dom.js";
import { fill } from "../kit/fill.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { announce } from "../kit/notices.js";
import { Prompt } from "../kit/prompt.js";
import { bannersFor } from "./situations.js";
import { button } from "./widgets.js";

/**
 * @import { Banner } from "./situations.js"
 * @import { Stay } from "./stay.js"
 */

const SETTLE_MS = 800;

export class Banners {
  element = h("div", { class: "banners" });
  #stay;
  #prompt = new Prompt();
  /** @type {string[]} Until the banner would have gone anyway. */
  #dismissed = [];
  /** @type {string[]} */
  #shown = [];

  /** @param {Stay} stay */
  constructor(stay) {
    this.#stay = stay;
  }

  /** The most pressing one, and those that have a place of their own: a phone has no room for more. */
  draw() {
    const due = bannersFor(this.#stay);
    this.#dismissed = due.map(wordsOf).filter((words) => this.#dismissed.includes(words));
    const first = due.find((banner) => !banner.apart && !this.#dismissed.includes(wordsOf(banner)));
    const banners = due.filter((banner) => banner === first || banner.apart);
    for (const words of banners.map(wordsOf).filter((words) => !this.#shown.includes(words))) {
      setTimeout(() => this.#shown.includes(words) && announce(words), SETTLE_MS);
    }
    this.#shown = banners.map(wordsOf);
    this.#prompt.show(first?.asks ? { key: first.asks, text: wordsOf(first) } : null);
    fill(
      this.element,
      banners.map((banner) => this.#render(banner)),
    );
  }

  /** @param {Banner} banner */
  #render(banner) {
    const { kind, text, buttons = [], dismissible } = banner;
    const words = wordsOf(banner);
    const dismiss = () => {
      this.#dismissed.push(words);
      this.#stay.redraw();
    };
    const closer = { class: "icon-button", "aria-label": t("common.dismiss") };
    return h(
      "section",
      { class: "banner", "data-key": words, "data-kind": kind, "aria-label": words },
      h("p", {}, text),
      dismissible && button("dismiss", icon("close"), dismiss, closer),
      buttons.some(Boolean) && h("div", { class: "button-row" }, buttons),
    );
  }
}

/** @param {Banner} banner */
function wordsOf({ text }) {
  return typeof text === "string" ? text : text.textContent;
}
