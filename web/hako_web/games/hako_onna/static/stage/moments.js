/**
 * Passing pictures for what has just happened. Only public events have one, so a glance at a neighbour's
 * phone gives nothing away. They take no taps, and the log says the same in words.
 *
 * @import { Scene } from "../scene.js"
 * @import { Child, Tagged } from "../view.js"
 * @typedef {{kind: string, picture?: Child, text?: string | null, ms: number}} Moment
 */

import { h, t } from "../../../../static/js/kit.js";
import { sentence } from "../log/sentences.js";
import { whoIsShe } from "../parts/names.js";
import * as pictures from "../parts/pictures.js";

export const DEATH_MS = 2600;
const LONGEST_QUEUE = 3;

/** @type {(picture: Child, kind?: string) => (scene: Scene, event: Tagged) => Moment} */
const herald =
  (picture, kind = "grave") =>
  (scene, event) => ({ kind: `herald ${kind}`, picture, text: sentence(scene, event), ms: 2400 });

/** @type {Record<string, (scene: Scene, event: Tagged) => Moment | null>} */
const MOMENTS = {
  began: (scene) => ({ kind: "shout", text: whoIsShe(scene), ms: 2600 }),
  card_flipped: (_, { value }) => ({ kind: "turned", picture: pictures.soundCard(value), ms: 900 }),
  noise: () => ({ kind: "shout", picture: pictures.figure("bell"), text: t("moment.noise"), ms: 1300 }),
  timed_out: () => ({ kind: "shout quiet", text: t("moment.time_out"), ms: 1300 }),
  eyes_opened: ({ view }) =>
    view.her_turns > 0 ? null : { kind: "shout quiet", text: t("log.eyes_opened.first"), ms: 2600 },
  screamed: (scene, event) => {
    // Her side has a turn to take, and needs its screen.
    if (scene.table.preferences.gentle || scene.view.her_side)
      return herald(pictures.figure("her"))(scene, event);
    return { ...herald(pictures.screamPicture())(scene, event), kind: "scream" };
  },
  power_played: (scene, event) => herald(pictures.powerPicture(event.power))(scene, event),
  power_shown: (scene, event) => herald(pictures.powerPicture(event.power))(scene, event),
  phone_rang: (scene, event) => herald(pictures.fixture("telephone"))(scene, event),
  haunted: (scene, event) =>
    herald(pictures.figure(scene.table.preferences.gentle ? "her" : "her-eyes"))(scene, event),
  answered: (scene, event) => herald(pictures.itemPicture(event.item), "plain")(scene, event),
  listened: (scene, event) => herald(pictures.itemPicture("stethoscope"), "plain")(scene, event),
  code_guessed: (scene, event) =>
    herald(pictures.tilePicture(event.right ? "key" : "safe"), "plain")(scene, event),
  struck: (scene, event) => herald(pictures.tilePicture(event.weapon), "plain")(scene, event),
  extinguished: (scene, event) => herald(pictures.tilePicture("extinguisher"), "plain")(scene, event),
  hakobito_destroyed: (scene, event) => herald(pictures.figure("hakobito"), "plain")(scene, event),
  died: (scene, event) => {
    const { gentle } = scene.table.preferences;
    const picture = pictures.figure(gentle ? "her-face-gentle" : "her-face");
    const text = t(event.seat === scene.view.seat ? "moment.you_died" : "moment.died", {
      name: scene.table.name(event.seat),
    });
    return { kind: gentle ? "death gentle" : "death", picture, text, ms: DEATH_MS };
  },
};

export class Moments {
  element = h("div", { class: "moments", "aria-hidden": true });
  /** @type {Moment[]} */
  #queue = [];
  #timer = 0;

  /** @param {Scene} scene */
  play(scene) {
    const fresh = scene.frame.events
      .map((event) => MOMENTS[event.type]?.(scene, event))
      .filter((moment) => !!moment);
    if (fresh.length === 0) return;
    // The table has moved on, so what is still waiting is stale. A death is always seen to its end.
    const dying = this.element.firstElementChild?.classList.contains("death");
    this.#queue = fresh.slice(-LONGEST_QUEUE);
    if (!dying) this.#next();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #next() {
    this.stop();
    const moment = this.#queue.shift();
    if (!moment) return this.element.replaceChildren();
    const { kind, picture, text, ms } = moment;
    const props = { class: `moment ${kind}`, style: { "--ms": `${ms}ms` } };
    this.element.replaceChildren(h("div", props, picture, text && h("p", {}, text)));
    this.#timer = setTimeout(() => this.#next(), ms);
  }
}
