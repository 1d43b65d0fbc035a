/**
 * After the main action, while tiles can still be shown, given or left.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { t } from "../../../../static/js/kit.js";
import { buttons, cardRow, commitButton, gloss } from "../parts/controls.js";
import { ownCards } from "../sheets/cards.js";

/**
 * @param {Scene} scene
 * @returns {Dock}
 */
export function finishDock(scene) {
  const cards = ownCards(scene, { usable: true });
  return {
    name: "finish",
    title: t("finish.title"),
    body: [
      cardRow(cards),
      gloss(t(cards.length > 0 ? "finish.hint" : "finish.others")),
      buttons(commitButton(scene, scene.offer("end_turn"), t("finish.end"))),
    ],
  };
}
