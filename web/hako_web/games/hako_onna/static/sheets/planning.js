/**
 * The buttons that make and drop a visitor's plan.
 *
 * @import { Scene } from "../scene.js"
 */

import { t } from "../../../../static/js/kit.js";
import { button } from "../parts/controls.js";
import { placeWords } from "../parts/names.js";
import { isShadow } from "../parts/places.js";
import { wayTo } from "../plan.js";

/**
 * @param {Scene} scene
 * @param {string} place
 */
export function planButton(scene, place) {
  const { view, plan } = scene;
  if (place === plan.place) return dropPlanButton(scene);
  const pointless = place === scene.here || view.table.shadows[place] === 0 || !wayTo(scene, place);
  if (!scene.plays || !scene.underWay || !view.own || pointless) return null;
  const make = () => {
    plan.make(place);
    scene.closeSheet();
    scene.choose(scene.asked ? plan.choice : {});
  };
  return button(t(isShadow(place) ? "plan.look" : "plan.go"), make, "plan", { class: "button primary" });
}

/** @param {Scene} scene */
export function dropPlanButton(scene) {
  const drop = () => {
    scene.plan.drop();
    scene.autoplay.stop();
    scene.closeSheet();
    scene.choose({});
  };
  return scene.plan.place ? button(t("plot.unplan"), drop, "unplan") : null;
}

/** "Your plan: go to the Study." @param {string} place */
export const planSentence = (place) => t(isShadow(place) ? "plan.is.look" : "plan.is.go", placeWords(place));
