/**
 * The two windows: hers before an action, and the visitors' at a noise.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { intentSentence } from "../log/sentences.js";
import { actButton, buttons, commitButton, explained } from "../parts/controls.js";
import { itemName } from "../parts/names.js";
import { itemPicture, powerPicture, soundCard, tilePicture } from "../parts/pictures.js";
import { powerOption, setPowers } from "./her-powers.js";
import { pickOne } from "./pick.js";

/** A wick that burns down while the window is open. Only those who may answer see it. @param {Scene} scene */
function fuse({ table: { clock } }) {
  const style = clock && { "--seconds": `${clock.seconds}s` };
  return clock && h("div", { class: "fuse", "data-key": `fuse-${clock.number}`, style });
}

/** @param {Scene} scene */
function holdButton(scene) {
  const hold = scene.offer("hold");
  return hold && actButton(scene, hold, t("window.hold"));
}

/** @type {(scene: Scene) => Dock} */
export function interruptDock(scene) {
  const { phase, turn } = scene.view;
  const options = setPowers(scene).flatMap((power) => {
    const option = {
      ...powerOption(scene, power),
      why: scene.whyNot(`use_${power}`) ?? t(`power.${power}.when`),
      label: t("window.interrupt"),
    };
    const offers = scene.offers("interrupt", { power });
    if (offers.length < 2) return [{ ...option, action: offers[0] }];
    return offers.map((action) => ({
      ...option,
      key: `${option.key}-${action.item}`,
      picture: [powerPicture(power), action.item ? itemPicture(action.item) : tilePicture("back")],
      label: action.item ? t("window.take_item", { item: itemName(action.item) }) : t("window.take_tile"),
      action,
    }));
  });
  const decline = actButton(scene, scene.offer("decline"), t("window.allow"), {
    primary: !scene.offer("interrupt"),
  });
  const hint = t(scene.offer("interrupt") ? "window.hint" : "window.powerless");
  return {
    name: "interrupt",
    title: phase.intent ? intentSentence(scene, turn.seat, phase.intent) : t("window.again"),
    shadow: phase.intent?.shadow,
    room: phase.intent?.room,
    body: [fuse(scene), ...pickOne(scene, options, hint, [decline, holdButton(scene)])],
  };
}

/** @type {(scene: Scene) => Dock} */
export function noiseDock(scene) {
  const extinguish = scene.offer("extinguish");
  const text = t(extinguish ? "noise.extinguish" : "noise.bluff");
  return {
    name: "noise",
    title: t("noise.title"),
    body: [
      fuse(scene),
      explained(
        extinguish ? tilePicture("extinguisher") : soundCard("down"),
        scene.view.phase.behind_you && t("noise.behind_you"),
        text,
      ),
      buttons(
        actButton(scene, scene.offer("decline"), t("noise.allow"), { primary: !extinguish }),
        holdButton(scene),
        extinguish && commitButton(scene, extinguish, t("noise.spray")),
      ),
    ],
  };
}
