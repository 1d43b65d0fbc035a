/**
 * The two windows: hers before an action, and the visitors' at a noise.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { intentSentence } from "../log/sentences.js";
import { actButton, buttons, commitButton, explained } from "../parts/controls.js";
import { itemName, powerName } from "../parts/names.js";
import { itemPicture, soundCard, tilePicture } from "../parts/pictures.js";
import { fieldOf } from "../parts/tagged.js";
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

/**
 * One card for a power, or one for each thing that I Want That could take.
 *
 * @param {Scene} scene
 * @param {import("../types.js").Power} power
 * @returns {import("./pick.js").Option[]}
 */
function interruptOptions(scene, power) {
  const option = {
    ...powerOption(scene, power),
    why: scene.whyNot(`use_${power}`) ?? t(`power.${power}.when`),
    label: t("use.do", { power: powerName(power) }),
  };
  const offers = scene.offers("interrupt", { power });
  if (offers.length < 2) return [{ ...option, action: offers[0] }];
  return offers.map((action) => {
    const name = action.item ? t("window.take_item", { item: itemName(action.item) }) : t("window.take_tile");
    const picture = action.item ? itemPicture(action.item) : tilePicture("back");
    const text = [h("strong", {}, option.name), " ", option.text];
    return { key: `${option.key}-${action.item}`, name, picture, named: true, text, label: name, action };
  });
}

/** @type {(scene: Scene) => Dock} */
export function interruptDock(scene) {
  const { declared, view } = scene;
  const options = setPowers(scene).flatMap((power) => interruptOptions(scene, power));
  const decline = actButton(scene, scene.offer("decline"), t("window.allow"), {
    primary: !scene.offer("interrupt"),
  });
  const hint = t(scene.offer("interrupt") ? "window.hint" : "window.powerless");
  return {
    name: "interrupt",
    title: declared ? intentSentence(scene, view.turn.seat, declared) : t("window.again"),
    shadow: fieldOf(declared, "shadow"),
    room: fieldOf(declared, "room"),
    body: [fuse(scene), ...pickOne(scene, options, hint, [decline, holdButton(scene)], t("use.which"))],
  };
}

/** A trap has shown I Want That, and there is more than one thing to take. @type {(scene: Scene) => Dock} */
export function robbingDock(scene) {
  const powers = new Set(scene.offers("interrupt").map(({ power }) => power));
  const options = [...powers].flatMap((power) => interruptOptions(scene, power));
  return {
    name: "robbing",
    title: t("robbing.title", { name: scene.table.name(scene.view.turn.seat) }),
    body: pickOne(scene, options, t("robbing.hint")),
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
        scene.phase("noise_window").behind_you && t("noise.behind_you"),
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
