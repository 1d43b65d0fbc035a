/**
 * Passing pictures for what has just happened. Only public events have one, so a glance at a neighbour's
 * phone gives nothing away. The log says the same in words.
 *
 * @import { Scene } from "../scene.js"
 * @import { ByEvent, Child, Event } from "../types.js"
 * @typedef {{kind: string, picture?: Child, text?: string | null, ms: number}} Moment
 */

import { fill, h, t } from "../../../../static/js/kit.js";
import { sentence } from "../log/sentences.js";
import { whoIsShe } from "../parts/names.js";
import * as pictures from "../parts/pictures.js";
import { respondTo } from "../parts/tagged.js";

const DEATH_MS = 2600;
const LONGEST_QUEUE = 3;

/** @type {(picture: Child, kind?: string) => (event: Event, scene: Scene) => Moment} */
const herald =
  (picture, kind = "grave") =>
  (event, scene) => ({ kind: `herald ${kind}`, picture, text: sentence(scene, event), ms: 2400 });

/** @type {ByEvent<Moment | null, Scene>} */
const MOMENTS = {
  began: (_, scene) => ({ kind: "shout", text: whoIsShe(scene), ms: 2600 }),
  card_flipped: ({ value }) => ({ kind: "turned", picture: pictures.soundCard(value), ms: 700 }),
  noise: (_, scene) => ({
    kind: "shout",
    picture: !scene.table.preferences.gentle && pictures.figure("her-eyes"),
    text: t(scene.isGhost ? "moment.noise.own" : "moment.noise"),
    ms: 1300,
  }),
  timed_out: (_, scene) => ({
    kind: "shout quiet",
    text: t(scene.isGhost ? "moment.time_out.own" : "moment.time_out"),
    ms: 1300,
  }),
  eyes_opened: (_, { view }) =>
    view.her_turns > 0 ? null : { kind: "shout quiet", text: t("log.eyes_opened.first"), ms: 2600 },
  screamed: (event, scene) => {
    // Her side has a turn to take, and needs its screen.
    if (scene.table.preferences.gentle || scene.view.her_side)
      return herald(pictures.figure("her"))(event, scene);
    return { ...herald(pictures.screamPicture())(event, scene), kind: "scream" };
  },
  power_played: (event, scene) => herald(pictures.powerPicture(event.power))(event, scene),
  power_shown: (event, scene) => herald(pictures.powerPicture(event.power))(event, scene),
  phone_rang: (event, scene) => herald(pictures.fixture("telephone"))(event, scene),
  haunted: (event, scene) =>
    herald(pictures.figure(scene.table.preferences.gentle ? "her" : "her-eyes"))(event, scene),
  answered: (event, scene) => herald(pictures.itemPicture(event.item), "plain")(event, scene),
  listened: (event, scene) => herald(pictures.itemPicture("stethoscope"), "plain")(event, scene),
  code_guessed: (event, scene) =>
    herald(pictures.tilePicture(event.right ? "key" : "safe"), "plain")(event, scene),
  struck: (event, scene) => herald(pictures.tilePicture(event.weapon), "plain")(event, scene),
  extinguished: (event, scene) => herald(pictures.tilePicture("extinguisher"), "plain")(event, scene),
  hakobito_destroyed: (event, scene) => herald(pictures.figure("hakobito"), "plain")(event, scene),
  died: (event, scene) => {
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

  /**
   * @param {Scene} scene
   * @param {boolean} risky Whether a flip could have made a noise. Any other is not worth a picture.
   */
  play(scene, risky) {
    const fresh = scene.frame.events
      .filter(({ type }) => risky || type !== "card_flipped")
      .map((event) => respondTo(MOMENTS, event, scene))
      .filter((moment) => !!moment);
    if (fresh.length === 0) return;
    // The table has moved on, so what is still waiting is stale. Only the player cuts a death short.
    const dying = this.element.firstElementChild?.classList.contains("death");
    this.#queue = fresh.slice(-LONGEST_QUEUE);
    if (!dying) this.#next();
  }

  /** Ends a picture that fills the screen. */
  dismiss() {
    if (this.element.querySelector(".scream, .death")) this.#next();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #next() {
    this.stop();
    const moment = this.#queue.shift();
    // Each starts its animation afresh.
    this.element.replaceChildren();
    if (!moment) return;
    const { kind, picture, text, ms } = moment;
    const props = { class: `moment ${kind}`, style: { "--ms": `${ms}ms` } };
    fill(this.element, h("div", props, picture, text && h("p", {}, text)));
    this.#timer = setTimeout(() => this.#next(), ms);
  }
}
