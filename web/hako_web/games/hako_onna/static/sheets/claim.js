/**
 * Claims: what a player tells the table with a tap. They may be false, and everybody hears them.
 *
 * @import { Scene } from "../scene.js"
 * @import { Tile } from "../types.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { button, cardButton, cardRow, gloss } from "../parts/controls.js";
import { placeWords, tileName } from "../parts/names.js";
import { tilePicture } from "../parts/pictures.js";

/**
 * The truth in one tap, or anything else in two.
 *
 * @param {Scene} scene
 * @param {string | undefined} tile What the visitor knows.
 * @param {string} [shadow] Where it lies, unless they hold it.
 */
export function claimButtons(scene, tile, shadow) {
  if (!scene.may(shadow ? "claim" : "claim_held")) return [];
  const { claimable } = scene.view.rules;
  /** @param {Tile} said */
  const claim = (said) => () =>
    scene.say({ type: "claim", tile: said, ...(shadow ? { shadow } : { held: true }) });
  const cards = claimable.map((other) =>
    cardButton({
      key: other,
      name: tileName(other),
      picture: tilePicture(other),
      named: true,
      respond: claim(other),
    }),
  );
  const title = shadow ? t("claim.what_there", placeWords(shadow)) : t("claim.what_held");
  const openAll = () => scene.openSheet(title, () => [gloss(t("claim.hint")), cardRow(cards)]);
  const truth = claimable.find((other) => other === tile);
  return [
    h("h3", {}, t("claim.title")),
    truth &&
      button(t(shadow ? "claim.there" : "claim.held", { tile: tileName(truth) }), claim(truth), "claim"),
    button(t(shadow && !truth ? "claim.any" : "claim.other"), openAll, "claim-other"),
  ];
}
