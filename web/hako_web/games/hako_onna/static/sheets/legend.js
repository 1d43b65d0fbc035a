/**
 * Every sign on the screen, with what it means.
 *
 * @import { Scene } from "../scene.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { explained } from "../parts/controls.js";
import { blight, glyph, powerBack, seatColour, sign, tilePicture } from "../parts/pictures.js";

/** @param {string} name */
const swatch = (name) => h("i", { class: `swatch-${name}` });

/** @type {Record<string, () => Element>} */
const LEGEND = {
  unsearched: () => sign("unsearched"),
  seen: () => tilePicture("mary"),
  looked: () => sign("looked"),
  tick: () => sign("tick"),
  claim: () => sign("claim"),
  dust: () => tilePicture("blank"),
  ghost: () => sign("ghost"),
  scream: () => sign("scream"),
  threat: () => sign("threat"),
  reach: () => swatch("reach"),
  barred: () => swatch("barred"),
  stairs: () => swatch("stairs"),
  footprints: () => swatch("footprints"),
  decay: () => blight("handprint"),
  chips: powerBack,
  buttons: () => glyph("log"),
};

export function legend() {
  const entries = Object.entries(LEGEND).map(([entry, picture]) =>
    explained(picture(), null, t(`legend.${entry}`)),
  );
  return h("div", { class: "legend", style: seatColour(1) }, entries);
}

/** @param {Scene} scene */
export const openLegend = (scene) => scene.openSheet(t("legend.title"), () => [legend()]);
