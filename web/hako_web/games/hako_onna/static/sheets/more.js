/**
 * The main actions that the map does not show, the rooms in reach as full-size buttons, and before a safe
 * flip the sound cards.
 *
 * @import { Scene } from "../scene.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { actButton, buttons, cardRow, gloss } from "../parts/controls.js";
import { roomName } from "../parts/names.js";
import { insteadOfFlipping, odds, soundCards } from "../parts/sound-cards.js";
import { dropPlanButton } from "../sheets/planning.js";
import { ownCards } from "./cards.js";

/** @param {Scene} scene */
export function openMore(scene) {
  scene.openSheet(t("more.title"), () => {
    const cards = ownCards(scene, { named: true });
    const why = scene.whyNot("main");
    return [
      scene.flipsForYou && [
        soundCards(scene),
        gloss(odds(scene), " ", scene.whyNot("pass")),
        buttons(insteadOfFlipping(scene)),
      ],
      dropPlanButton(scene),
      cards.length > 0 && [h("h3", {}, t("more.cards")), cardRow(cards)],
      scene
        .offers("go")
        .map((go) => actButton(scene, go, t("act.go", { room: roomName(go.room) }), { key: go.room })),
      actButton(scene, scene.offer("wait"), t("more.wait"), { why, key: "wait" }),
      why && gloss(why),
    ];
  });
}
