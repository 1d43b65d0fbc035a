/**
 * A person's answers to what they are asked. None of them need be true, and none binds.
 *
 * @import { Scene } from "../scene.js"
 * @import { Child, OpenAsk, Remark, Respond } from "../types.js"
 */

import { h, list, t } from "../../../../static/js/kit.js";
import { askMessage } from "../log/asks.js";
import { wordsFor } from "../log/sentences.js";
import { actButton, button, buttons, gloss } from "../parts/controls.js";
import { powerName, tileName } from "../parts/names.js";
import { roomOf } from "../parts/places.js";
import { claimButtons } from "./claim.js";

/** @type {Record<OpenAsk["want"], Respond["response"][]>} */
const OFFERED = {
  know: ["nothing_new", "wont"],
  what_there: ["not_seen", "wont"],
  search: ["will", "too_risky", "wont"],
  keep_away: ["will", "wont"],
  give: ["will", "not_held", "wont"],
  meet: ["will", "too_risky", "wont"],
};

/** @param {Scene} scene */
const askedOfYou = ({ view }) => view.asks.filter(({ to }) => to === view.seat);

/** @param {Scene} scene */
export const unanswered = (scene) => askedOfYou(scene).filter(({ response }) => !response).length;

/** @type {(ask: OpenAsk, response: Respond["response"]) => Respond} */
const respond = ({ seat, want, place }, response) => ({ type: "respond", to: seat, want, response, place });

/** @param {Scene} scene */
export function answers(scene) {
  return askedOfYou(scene).map((ask) => {
    const words = t(askMessage(ask, Boolean(scene.view.her_side)), wordsFor(scene, ask));
    const offered = OFFERED[ask.want].filter(
      (response) => response !== ask.response && !(scene.view.her_side && response === "too_risky"),
    );
    return h(
      "div",
      { class: "asked", "data-key": `asked-${ask.seat}-${ask.want}-${ask.place}` },
      h("p", {}, h("strong", {}, t("log.asked.of_you", { seat: scene.table.name(ask.seat) })), " ", words),
      deeds(scene, ask),
      buttons(
        offered.map((response) =>
          button(t(`ask.reply.${response}`), () => scene.say(respond(ask, response)), response),
        ),
      ),
    );
  });
}

/** What would meet the ask at once. @type {(scene: Scene, ask: OpenAsk) => Child} */
function deeds(scene, ask) {
  const { her_side: side, notes, seat } = scene.view;
  const { want, place } = ask;
  if (want === "give") {
    return scene
      .offers("give", { to: ask.seat })
      .map((give) =>
        actButton(scene, give, t("ask.hand_over", { tile: tileName(give.tile) }), { key: give.tile }),
      );
  }
  if (want === "know" && side) {
    if (seat === null || !side.plans[seat]) return gloss(t("plot.hint"));
    return button(t("ask.reply.planned"), () => scene.say(respond(ask, "planned")), "planned");
  }
  if (want === "what_there" && place && place !== roomOf(place)) {
    return claimButtons(scene, notes.marks[place]?.tile, place).slice(1);
  }
  return (want === "know" || want === "what_there") && tellAll(scene, ask);
}

/** @type {(scene: Scene, ask: OpenAsk) => Child} */
function tellAll(scene, ask) {
  const { notes, own, rules } = scene.view;
  const isWanted = (/** @type {string} */ shadow, /** @type {string} */ tile) =>
    ask.place
      ? roomOf(shadow) === ask.place
      : tile !== "blank" && !(tile === "safe" && shadow === rules.safe);
  const lying = Object.entries(notes.marks)
    .filter(([shadow, { tile }]) => isWanted(shadow, tile))
    .map(([shadow, { tile }]) => /** @type {const} */ ({ type: "claim", tile, shadow }));
  const held = (own?.tiles ?? []).map((tile) => /** @type {const} */ ({ type: "claim", tile, held: true }));
  const known = ask.place ? lying : [...lying, ...held, ...knownPowers(scene)];
  const names = known.map((said) => (said.type === "claim" ? tileName(said.tile) : powerName(said.power)));
  const tell = async () => {
    for (const remark of [respond(ask, "told"), ...known]) if (!(await scene.say(remark))) return;
  };
  return known.length > 0 && button(t("ask.tell_all", { things: list(names) }), tell, "tell-all");
}

/** What the Smartphone has shown. @type {(scene: Scene) => Extract<Remark, {type: "claim_power"}>[]} */
function knownPowers({ view, frame }) {
  if (view.her_side) return [];
  const slots = new Map(Object.entries(view.notes.known_slots).map(([slot, power]) => [power, Number(slot)]));
  const spied = frame.history.flatMap((event) => (event.type === "power_spied" ? event.power : []));
  return [...new Set([...slots.keys(), ...spied])].map((power) => ({
    type: "claim_power",
    power,
    slot: slots.get(power),
  }));
}

/** @param {Scene} scene */
export function powerClaims(scene) {
  const claims = knownPowers(scene).map((claim) =>
    button(
      t("ask.tell_power", { power: powerName(claim.power) }),
      () => scene.say(claim),
      `power-${claim.power}`,
    ),
  );
  return claims.length > 0 && [h("h3", {}, t("claim.title")), ...claims];
}
