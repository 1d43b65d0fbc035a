/** @import { Scene } from "../scene.js" */

import { h, t } from "../../../../static/js/kit.js";
import { actButton } from "../parts/controls.js";

const SETUP = ["code", "weakness", "power", "bones", "move"];

/** The row that shows how far her set-up has come. @param {Scene} scene */
export function steps({ view }) {
  const names = SETUP.map((step) =>
    h("li", { "aria-current": step === view.her_side?.step ? "step" : null }, t(`step.${step}`)),
  );
  return h("ol", { class: "steps", "data-key": "steps" }, names);
}

/** Draws all that is left of her set-up by lot. @param {Scene} scene */
export function setUpForMe(scene) {
  const begun = scene.view.her_side?.step !== "code";
  return actButton(scene, scene.offer("draw_setup"), t(begun ? "setup.rest" : "setup.all"), {
    key: "random",
  });
}
