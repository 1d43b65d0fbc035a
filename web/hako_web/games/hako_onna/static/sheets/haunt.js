/**
 * What her side can do between its turns.
 *
 * @import { Scene } from "../scene.js"
 */

import { h, t, toast } from "../../../../static/js/kit.js";
import { button, buttons, gloss } from "../parts/controls.js";
import { subject } from "../parts/names.js";

/** @type {import("../types.js").Haunting[]} */
const SOUNDS = ["creak", "knock", "whisper"];

/** @param {Scene} scene */
export function openHaunt(scene) {
  scene.openSheet(t("haunt.title"), () => {
    const { view } = scene;
    const spent = view.remarks.haunt === "spent";
    const sounds = SOUNDS.map((sound) => {
      const haunt = () => (spent ? toast(t("haunt.spent")) : scene.say({ type: "haunt", sound }));
      return button(t(`haunt.${sound}`), haunt, sound, { "aria-disabled": spent || null });
    });
    const scores = Object.entries(view.her_side?.foretold ?? {}).map(([seat, count]) =>
      h("li", {}, t("plot.score", { name: subject(scene, Number(seat)), count })),
    );
    return [
      buttons(sounds),
      gloss(t(spent ? "haunt.spent" : "haunt.hint")),
      h("h3", {}, t("plot.title")),
      h("p", {}, t(scene.destroyed ? "plot.hint.destroyed" : "plot.hint")),
      scores.length > 0 && h("ul", { class: "facts" }, scores),
    ];
  });
}
