/**
 * Her powers, with their locks spelled out.
 *
 * @import { Scene } from "../scene.js"
 * @import { Power } from "../types.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { cardButton, explained, gloss } from "../parts/controls.js";
import { powerName, powerText } from "../parts/names.js";
import { glyph, powerPicture } from "../parts/pictures.js";
import { trapsWith } from "../sheets/traps.js";

/**
 * @param {Scene} scene
 * @param {Power} power
 */
export function lockText(scene, power) {
  const [found, lock] = [scene.view.diaries.length, scene.lockOf(power)];
  return found < lock ? t("power.locked", { found, lock }) : "";
}

/**
 * @param {Scene} scene
 * @param {Power} power
 */
export function powerFace(scene, power) {
  const set = scene.view.her_side?.slots.includes(power);
  const trap = scene.view.her_side?.traps.some((trap) => trap.power === power);
  return [
    powerPicture(power),
    lockText(scene, power) &&
      h("span", { class: "lock", "aria-hidden": true }, glyph("lock"), scene.lockOf(power)),
    set && h("span", { class: "set-tag", "aria-hidden": true }, t(trap ? "power.trap" : "power.set")),
  ];
}

/**
 * @param {Scene} scene
 * @param {Power} power
 */
function powerExplained(scene, power) {
  const rank = scene.view.rules.powers[power]?.rank;
  return [
    explained(powerPicture(power), null, powerText(scene.view, power), t(`power.${power}.when`)),
    rank && gloss(t("power.rank", { rank }), " ", lockText(scene, power) || t("power.unlocked")),
  ];
}

/**
 * @param {Scene} scene
 * @param {Power} power
 * @param {{named?: boolean, dim?: boolean}} [how]
 */
export function powerButton(scene, power, how) {
  const set = scene.view.her_side?.slots.includes(power);
  return cardButton({
    key: `power-${power}`,
    name: set ? t("power.set_name", { name: powerName(power) }) : powerName(power),
    picture: powerFace(scene, power),
    respond: () =>
      scene.openSheet(powerName(power), () => [powerExplained(scene, power), trapsWith(scene, power)]),
    ...how,
  });
}
