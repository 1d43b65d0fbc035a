/**
 * The steps of her turn that set and use powers.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { t } from "../../../../static/js/kit.js";
import { actButton, buttons, commitButton } from "../parts/controls.js";
import { powerName, powerText } from "../parts/names.js";
import { shadowRow } from "../parts/shadows.js";
import { lockText, powerFace } from "../sheets/power.js";
import { turnDownButton } from "./her-move.js";
import { pickOne } from "./pick.js";

/**
 * @param {Scene} scene
 * @param {import("../types.js").Power} power
 */
export function powerOption(scene, power) {
  return {
    key: `power-${power}`,
    name: powerName(power),
    picture: powerFace(scene, power),
    named: true,
    text: [powerText(scene.view, power), lockText(scene, power)].join(" "),
  };
}

/** @param {Scene} scene */
export const setPowers = (scene) => (scene.view.her_side?.slots ?? []).filter((power) => power !== null);

/** @type {(scene: Scene) => Dock} */
export function setDock(scene) {
  const { hand = [], slots = [] } = scene.view.her_side ?? {};
  const options = [
    ...hand.map((power) => ({
      ...powerOption(scene, power),
      label: t("set.do", { power: powerName(power) }),
      first: Boolean(scene.offer("set_power", { power })),
      action: scene.offer("set_power", { power }),
      why: scene.whyNot(`set_${power}`),
    })),
    ...setPowers(scene).map((power) => ({
      ...powerOption(scene, power),
      label: t("set.withdraw", { power: powerName(power) }),
      action: scene.offer("withdraw_power", { slot: slots.indexOf(power) }),
    })),
  ];
  // The row scrolls, and what she can play must be in sight.
  options.sort((a, b) => Number(!a.action) - Number(!b.action));
  const skip = actButton(scene, scene.offer("skip"), t("set.skip"), {
    primary: !scene.offer("set_power") && !scene.choice.card,
  });
  return {
    name: "set",
    title: t(scene.offer("set_power") ? "set.title.first" : "set.title"),
    body: pickOne(scene, options, t("set.hint"), skip, t("set.which")),
  };
}

/** @type {(scene: Scene) => Dock} */
export function useDock(scene) {
  const options = setPowers(scene).map((power) => {
    const action = scene.offer("use_power", { power });
    return {
      ...powerOption(scene, power),
      label: t("use.do", { power: powerName(power) }),
      first: Boolean(action),
      action,
      why: scene.whyNot(`use_${power}`) ?? t(`power.${power}.when`),
      instead:
        scene.offers("use_power", { power }).length > 1
          ? () => scene.choose({ picked: scene.choice.picked, tool: { type: "use_power", power } })
          : undefined,
    };
  });
  const skip = actButton(scene, scene.offer("skip"), t("use.skip"), { primary: !scene.offer("use_power") });
  return {
    name: "use",
    title: t("use.title"),
    body: pickOne(scene, options, t("use.hint"), skip),
  };
}

/** Moving Things: touch two tiles to swap them. @type {(scene: Scene) => Dock} */
export function rearrangeDock(scene) {
  const { picked = [] } = scene.choice;
  const room = scene.lair;
  /** @param {string[]} shadows */
  const swap = (shadows) =>
    scene
      .offers("swap")
      .find(({ one, other }) => shadows.every((shadow) => shadow === one || shadow === other));
  /** @param {string} shadow */
  const pick = (shadow) => {
    const others = picked.filter((other) => other !== shadow);
    scene.choose({ picked: picked.includes(shadow) ? others : [...others.slice(-1), shadow] });
  };
  const action = picked.length === 2 ? swap(picked) : undefined;
  return {
    name: "rearrange",
    title: t("rearrange.title"),
    room,
    body: [
      shadowRow(scene, room, pick, { chosen: picked, open: (shadow) => swap([shadow]) }),
      buttons(
        actButton(scene, scene.offer("skip"), t("rearrange.done"), { primary: picked.length === 0 }),
        turnDownButton(scene, picked.at(-1)),
        commitButton(scene, action, t("rearrange.swap"), t("rearrange.how")),
      ),
    ],
  };
}
