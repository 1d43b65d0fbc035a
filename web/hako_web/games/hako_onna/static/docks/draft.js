/**
 * Picking an item card, in the draft or as the Infrared Goggles' prize. The others can read the cards too.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { t } from "../../../../static/js/kit.js";
import { chooseForMe } from "../parts/controls.js";
import { itemName, itemText, whoIsShe } from "../parts/names.js";
import { itemFace } from "../sheets/cards.js";
import { pickOne } from "./pick.js";

/**
 * @param {Scene} scene
 * @returns {Dock}
 */
export function draftDock(scene) {
  const { view, table } = scene;
  const yours = Boolean(scene.offer("pick_item"));
  const options = [...new Set(view.spare_items)].map((item) => ({
    key: item,
    name: itemName(item),
    picture: itemFace(scene, item),
    named: true,
    text: [itemText(item), view.rules.deadly_items.includes(item) ? t("item.deadly") : ""].join(" "),
    label: t("draft.take"),
    action: scene.offer("pick_item", { item }),
  }));
  return {
    name: "draft",
    title: yours ? t("draft.title") : t("draft.waiting", { name: table.name(scene.phase("drafting").seat) }),
    body: pickOne(
      scene,
      options,
      table.mode === "screen" ? whoIsShe(scene) : `${whoIsShe(scene)} ${t("draft.hint")}`,
      yours && chooseForMe(scene, "pick_item"),
    ),
  };
}
