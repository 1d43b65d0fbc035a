/**
 * What a visitor who has just died needs to know.
 *
 * @import { Scene } from "../scene.js"
 */

import { t } from "../../../../static/js/kit.js";
import { button, explained } from "../parts/controls.js";
import { figure, placePicture, tilePicture } from "../parts/pictures.js";

/** @param {Scene} scene */
export function openBriefing(scene) {
  /** @type {Record<string, () => Element>} */
  const pages = {
    side: () => figure("hakobito"),
    ...(scene.destroyed
      ? { destroyed: () => tilePicture("stake") }
      : { hide: () => placePicture("storeroom/1") }),
    secrets: () => figure("her"),
    ...(!scene.destroyed && { weapons: () => tilePicture("stake") }),
  };
  scene.openSheet(t("briefing.title"), () => [
    Object.entries(pages).map(([page, picture]) =>
      explained(picture(), t(`briefing.${page}`), t(`briefing.${page}.text`)),
    ),
    button(t("briefing.ready"), () => scene.closeSheet(), "ready", { class: "button primary pinned" }),
  ]);
}
