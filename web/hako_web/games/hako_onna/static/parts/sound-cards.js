/**
 * The six sound cards, and their odds.
 *
 * @import { Scene } from "../scene.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { actButton, touchable } from "./controls.js";
import { itemName } from "./names.js";
import { soundCard } from "./pictures.js";

/** "7 of 11: 25% chance of a noise". @param {Scene} scene */
export function odds({ view }) {
  const { total, chance } = view.sound;
  return t(chance ? "sound.odds" : "sound.safe", { total, limit: view.rules.noise_at, chance });
}

/**
 * Those on offer can be touched.
 *
 * @param {Scene} scene
 * @param {string} [goal] Where a quiet flip goes on to.
 */
export function soundCards(scene, goal) {
  const { pending } = scene.frame;
  const cards = scene.view.sound.cards.map((face, card) => {
    const flip = scene.offer("flip", { card });
    const label = t(`sound.card.${typeof face === "number" ? "up" : face}`, {
      number: card + 1,
      value: face,
    });
    const turning = card === (pending?.type === "flip" ? pending.card : scene.frame.turning);
    const props = {
      class: ["flip-card", turning && "turning"],
      "data-key": `${card} ${face}`,
      "aria-label": label,
    };
    if (!flip) return h("span", { ...props, role: "img" }, soundCard(face));
    return touchable(
      props,
      () => (goal ? scene.autoplay.start(goal, flip) : scene.act(flip)),
      soundCard(face),
    );
  });
  return h("div", { class: "sound-row", "data-key": "sound" }, cards);
}

/** What a visitor may do instead of an ordinary flip. @param {Scene} scene */
export function insteadOfFlipping(scene) {
  const drops = scene.offer("use_drops");
  return [
    actButton(scene, scene.offer("pass"), t("flip.pass"), { why: scene.whyNot("pass"), key: "pass" }),
    drops && actButton(scene, drops, itemName("sacred_drops")),
  ];
}
