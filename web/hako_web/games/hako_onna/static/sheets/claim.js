/**
 * Claims: what a visitor tells the table with a tap. They may be false, and she hears them.
 *
 * @import { Scene } from "../scene.js"
 */

import { t } from "../../../../static/js/kit.js";
import { button, cardButton, cardRow, gloss } from "../parts/controls.js";
import { NUMBERS, placeWords, tileName, tileParts, WEAPONS } from "../parts/names.js";
import { tilePicture } from "../parts/pictures.js";

const CLAIMABLE = [
  ...["exit", "safe", "key", "mary", "bones", ...WEAPONS, "charm", "extinguisher", "blank"],
  ...NUMBERS.map((number) => `number_${number}`),
  ...WEAPONS.map((weapon) => `not_${weapon}`),
];

/** A clue is worth telling wherever it lies. @param {string} tile */
export const isClue = (tile) => ["number", "weakness"].includes(tileParts(tile).kind);

/** @param {Scene} scene */
export const mayClaim = (scene) => scene.speaks && Boolean(scene.view.own);

/**
 * The truth in one tap, or anything else in two.
 *
 * @param {Scene} scene
 * @param {string | undefined} tile What the visitor knows.
 * @param {string} [shadow] Where it lies, unless they hold it.
 */
export function claimButtons(scene, tile, shadow) {
  if (!mayClaim(scene)) return [];
  /** @param {any} said */
  const claim = (said) => () =>
    scene.say({ type: "claim", tile: said, ...(shadow ? { shadow } : { held: true }) });
  const cards = CLAIMABLE.map((other) =>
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
  const truth =
    tile &&
    CLAIMABLE.includes(tile) &&
    button(t(shadow ? "claim.there" : "claim.held", { tile: tileName(tile) }), claim(tile), "claim");
  return [truth, button(t(shadow && !truth ? "claim.any" : "claim.other"), openAll, "claim-other")];
}
