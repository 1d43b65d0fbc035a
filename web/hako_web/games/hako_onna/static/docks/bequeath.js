/**
 * The Memory Ring: a dying visitor chooses an heir.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { t } from "../../../../static/js/kit.js";
import { actButton } from "../parts/controls.js";
import { token } from "../parts/pictures.js";
import { pickOne } from "./pick.js";

/** @type {(scene: Scene) => Dock} */
export function bequeathDock(scene) {
  const options = scene.offers("bequeath").flatMap((action) => {
    if (typeof action.to !== "number") return [];
    const name = scene.table.name(action.to);
    const picture = token(scene.view, action.to);
    return {
      key: `heir-${action.to}`,
      name,
      picture,
      text: t("bequeath.text"),
      label: t("card.give", { name }),
      action,
    };
  });
  const nobody = actButton(scene, scene.offer("bequeath", { to: undefined }), t("bequeath.nobody"));
  return {
    name: "bequeath",
    title: t("bequeath.title"),
    body: pickOne(scene, options, t("bequeath.hint"), nobody),
  };
}
