/** @import { Scene } from "../scene.js" */

import { h, t } from "../../../../static/js/kit.js";
import { actButton } from "../parts/controls.js";

const SETUP = ["code", "weakness", "power", "bones", "move"];
const TURN = ["her_scream", "her_setting", "use", "move"];

/** The row that shows how far she has come. @param {Scene} scene */
export function steps(scene) {
  const { phase, her_side: side } = scene.view;
  const now = side?.step === "rearrange" ? "use" : (side?.step ?? phase.type);
  const names = (phase.type === "her_setup" ? SETUP : TURN).map((step) =>
    h("li", { "aria-current": step === now ? "step" : null }, t(`step.${step}`)),
  );
  return scene.isGhost && h("ol", { class: "steps", "data-key": "steps" }, names);
}

/** Draws all that is left of her set-up by lot. @param {Scene} scene */
export function setUpForMe(scene) {
  const begun = scene.view.her_side?.step !== "code";
  return actButton(scene, scene.offer("draw_setup"), t(begun ? "setup.rest" : "setup.all"), {
    key: "random",
  });
}
