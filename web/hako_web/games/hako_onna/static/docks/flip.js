/**
 * The start of a visitor's turn: the six sound cards.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { actButton, buttons, gloss, touchable } from "../parts/controls.js";
import { itemName } from "../parts/names.js";
import { soundCard } from "../parts/pictures.js";

/** "7 of 11: 25% chance of a noise". @param {Scene} scene */
export function odds({ view }) {
  const { total, chance } = view.sound;
  return t(chance ? "sound.odds" : "sound.safe", { total, limit: view.rules.noise_at, chance });
}

/** The six cards, of which those on offer can be touched. @param {Scene} scene */
export function soundCards(scene) {
  const { pending } = scene.frame;
  const cards = scene.view.sound.cards.map((face, card) => {
    const flip = scene.offer("flip", { card });
    const label = t(`sound.card.${typeof face === "number" ? "up" : face}`, {
      number: card + 1,
      value: face,
    });
    const turning = pending?.type === "flip" && pending.card === card;
    const props = {
      class: ["flip-card", turning && "turning"],
      "data-key": `${card} ${face}`,
      "aria-label": label,
    };
    if (!flip) return h("span", { ...props, role: "img" }, soundCard(face));
    return touchable(props, () => scene.act(flip), soundCard(face));
  });
  return h("div", { class: "sound-row", "data-key": "sound" }, cards);
}

/**
 * @param {Scene} scene
 * @returns {Dock}
 */
export function flipDock(scene) {
  const { view } = scene;
  const pass = scene.offer("pass");
  const why = scene.whyNot("pass");
  const drops = scene.offer("use_drops");
  return {
    name: "flip",
    title: t(scene.phase("flipping").flipped > 0 ? "flip.second" : "flip.title"),
    body: [
      soundCards(scene),
      gloss(h("strong", { class: view.sound.chance >= 50 && "risky" }, odds(scene)), " ", !pass && why),
      buttons(
        actButton(scene, pass, t("flip.pass"), { why, key: "pass" }),
        drops && actButton(scene, drops, itemName("sacred_drops")),
      ),
    ],
  };
}
