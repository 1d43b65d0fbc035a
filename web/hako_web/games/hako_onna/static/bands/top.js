/**
 * The one instruction, the sound total and the menu.
 *
 * @import { Dock } from "../docks/index.js"
 * @import { Scene } from "../scene.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { holdNextButton } from "../docks/watch.js";
import { glyphButton, touchable } from "../parts/controls.js";
import { soundCard } from "../parts/pictures.js";
import { odds } from "../parts/sound-cards.js";

/** How near the table is to a noise, from 0 to 1. @param {Scene["view"]} view */
export const loudness = (view) => Math.min(1, view.sound.total / view.rules.noise_at);

/**
 * @param {Scene} scene
 * @param {Dock} dock
 */
export function topBand(scene, dock) {
  return h(
    "div",
    { class: ["top", dock.yours && "yours"], "data-key": "top" },
    h("h1", { class: dock.title.length > 34 && "long" }, dock.title),
    scene.underWay && soundMeter(scene),
    glyphButton("menu", t("menu.title"), scene.table.openMenu),
  );
}

/** @param {Scene} scene */
function soundMeter(scene) {
  const { sound, rules } = scene.view;
  const explain = () =>
    scene.openSheet(t("sound.title"), () => [
      h("div", { class: "sound-row" }, scene.view.sound.cards.map(soundCard)),
      h("strong", {}, odds(scene)),
      ["noise", "pass", "time_out"].map((rule) =>
        h("p", {}, t(`sound.rule.${rule}`, { limit: rules.noise_at, cards: rules.sound_cards.join(", ") })),
      ),
      holdNextButton(scene),
    ]);
  const reading =
    loudness(scene.view) < 1
      ? [h("small", {}, t("sound.meter")), ` ${sound.total}/${rules.noise_at}`]
      : [t("sound.meter.full")];
  return touchable(
    {
      class: ["meter", sound.chance >= 50 && "risky"],
      "data-key": "meter",
      style: { "--loud": loudness(scene.view) },
    },
    explain,
    h("strong", {}, reading),
  );
}
