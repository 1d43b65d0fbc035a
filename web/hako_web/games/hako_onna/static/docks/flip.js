/**
 * The start of a visitor's turn, when the flip is a risk. If they have a plan, a quiet flip goes on to play it.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { buttons, gloss } from "../parts/controls.js";
import { insteadOfFlipping, odds, soundCards } from "../parts/sound-cards.js";
import { dropPlanButton } from "../sheets/planning.js";
import { goalLabel } from "./act.js";

/** @type {(scene: Scene) => Dock} */
export function flipDock(scene) {
  const { place } = scene.plan;
  const title = t(scene.phase("flipping").flipped > 0 ? "flip.second" : "flip.title");
  return {
    name: "flip",
    title: place ? t("flip.planned", { action: goalLabel(scene, place) }) : title,
    body: [
      soundCards(scene, place),
      gloss(
        h("strong", { class: scene.view.sound.chance >= 50 && "risky" }, odds(scene)),
        " ",
        h("span", { class: "why-no-pass" }, scene.whyNot("pass")),
      ),
      buttons(insteadOfFlipping(scene), dropPlanButton(scene)),
    ],
  };
}
