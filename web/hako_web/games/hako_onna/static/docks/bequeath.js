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
  const options = scene
    .offers("bequeath")
    .filter((action) => action.to !== undefined)
    .map((action) => ({
      key: `heir-${action.to}`,
      name: scene.table.name(action.to),
      picture: token(scene.view, action.to),
      text: t("bequeath.text"),
      label: t("card.give", { name: scene.table.name(action.to) }),
      action,
    }));
  const nobody = actButton(scene, scene.offer("bequeath", { to: undefined }), t("bequeath.nobody"));
  return {
    name: "bequeath",
    title: t("bequeath.title"),
    body: pickOne(scene, options, t("bequeath.hint"), nobody),
  };
}
