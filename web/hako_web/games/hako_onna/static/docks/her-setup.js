/**
 * Her set-up. The last step, hiding, is the same as in any turn of hers.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { t } from "../../../../static/js/kit.js";
import { buttons, commitButton, explained, gloss } from "../parts/controls.js";
import { codeName, placeWords, tileName } from "../parts/names.js";
import { tilePicture } from "../parts/pictures.js";
import { roomOf } from "../parts/places.js";
import { shadowRow } from "../parts/shadows.js";
import { powerOption } from "./her-powers.js";
import { setUpForMe, steps } from "./her-steps.js";
import { numberPad, pickedNumbers } from "./numbers.js";
import { pickOne } from "./pick.js";

/** @type {(scene: Scene) => Dock} */
export function codeDock(scene) {
  const code = pickedNumbers(scene);
  const action = scene.offer("choose_code", { code });
  const label = action ? t("code.lock", { code: codeName(code) }) : t("code.pick");
  return {
    name: "code",
    title: t("code.title"),
    body: [
      steps(scene),
      numberPad(scene),
      gloss(t("code.hint")),
      buttons(setUpForMe(scene), commitButton(scene, action, label)),
    ],
  };
}

/** @type {(scene: Scene) => Dock} */
export function weaknessDock(scene) {
  const options = scene.offers("choose_weakness").map((action) => ({
    key: action.weapon,
    name: tileName(action.weapon),
    picture: tilePicture(action.weapon),
    named: true,
    text: t("weakness.text"),
    label: t("weakness.choose"),
    action,
  }));
  return {
    name: "weakness",
    title: t("weakness.title"),
    body: [steps(scene), ...pickOne(scene, options, t("weakness.hint"), setUpForMe(scene))],
  };
}

/** @type {(scene: Scene) => Dock} */
export function firstPowerDock(scene) {
  const options = (scene.view.her_side?.offered ?? []).map((power) => ({
    ...powerOption(scene, power),
    label: t("first_power.keep"),
    action: scene.offer("keep_power", { power }),
    why: t("first_power.never"),
  }));
  return {
    name: "first_power",
    title: t("first_power.title"),
    body: [steps(scene), ...pickOne(scene, options, t("first_power.hint"), setUpForMe(scene))],
  };
}

/** @type {(scene: Scene) => Dock} */
export function bonesDock(scene) {
  const { room, shadow } = scene.choice;
  /** @param {string} [place] */
  const action = (place) => scene.offer("place_bones", { shadow: place });
  /** @param {string} place */
  const onPlace = (place) =>
    scene.choose({ room: roomOf(place), shadow: place.includes("/") ? place : undefined });
  const idle = t(shadow ? "bones.not_safe" : room ? "do.touch_shadow" : "do.touch_room");
  const label = shadow && action(shadow) ? t("bones.place", placeWords(shadow)) : idle;
  return {
    name: "bones",
    title: t("bones.title"),
    room,
    onPlace,
    body: [
      steps(scene),
      room
        ? shadowRow(scene, room, onPlace, { chosen: [shadow], open: action })
        : explained(tilePicture("bones"), tileName("bones"), t("bones.hint")),
      buttons(setUpForMe(scene), commitButton(scene, action(shadow), label, idle)),
    ],
  };
}
