/**
 * The swift pace's two secret arrangements: her traps, and the Extinguisher's standing order.
 *
 * @import { Scene } from "../scene.js"
 * @import { LayTrap, Power } from "../types.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { triggerName } from "../log/sentences.js";
import { actButton, button, explained, gloss, touchable } from "../parts/controls.js";
import { powerName } from "../parts/names.js";
import { powerPicture } from "../parts/pictures.js";
import { roomOf } from "../parts/places.js";

/** The set powers that can be laid as traps. @param {Scene} scene */
const trapPowers = (scene) => [...new Set(scene.offers("lay_trap").map(({ power }) => power))];

/** @type {(scene: Scene, power: Power) => LayTrap | undefined} */
const trapOf = ({ view }, power) => view.her_side?.traps.find((trap) => trap.power === power);

/** The sheet says which place "here" is. @type {(scene: Scene, trap: LayTrap) => string} */
function choiceName({ table }, { on, seat, shadow }) {
  if (typeof seat === "number") return t("trap.lay.seat", { name: table.name(seat) });
  return t(shadow ? `trap.lay_here.${on}` : `trap.lay.${on}`);
}

/**
 * For each such power: its present trap, and a button for each that could replace it.
 *
 * @param {Scene} scene
 * @param {(trap: LayTrap) => unknown} wanted
 * @param {Power[]} [powers]
 */
function trapChoices(scene, wanted, powers = trapPowers(scene)) {
  return powers.map((power) => {
    const laid = trapOf(scene, power);
    const why = scene.whyNot(`use_${power}`);
    const lift = scene.offer("lift_trap", { power });
    const choices = scene
      .offers("lay_trap", { power })
      .filter(wanted)
      .map((trap) => {
        const key = ["trap", power, trap.on, trap.seat ?? trap.shadow ?? trap.room ?? "any"].join("-");
        return actButton(scene, trap, choiceName(scene, trap), { key });
      });
    const state = laid ? t("trap.laid", { trigger: triggerName(scene, laid) }) : t("trap.none");
    return h(
      "section",
      { class: "trap-choices", "data-key": `traps-${power}` },
      explained(powerPicture(power), powerName(power), state, why && t("trap.asleep", { why })),
      choices,
      lift && actButton(scene, lift, t("trap.lift"), { key: `lift-${power}` }),
    );
  });
}

/** @type {(trap: LayTrap) => boolean} */
const unplaced = ({ shadow, room }) => !shadow && !room;

/**
 * The traps that could be laid at a shadow, or at its room's doors.
 *
 * @param {Scene} scene
 * @param {string} place
 */
export const trapsAt = (scene, place) =>
  trapChoices(scene, ({ shadow, room }) => shadow === place || room === roomOf(place));

/** @type {(scene: Scene, power: Power) => HTMLElement[]} */
export const trapsWith = (scene, power) =>
  trapChoices(
    scene,
    unplaced,
    trapPowers(scene).filter((other) => other === power),
  );

/** Whether a set power has no trap, and so can do nothing. @param {Scene} scene */
export const lacksTrap = (scene) => trapPowers(scene).some((power) => !trapOf(scene, power));

/** It stands out while a trap is lacking, unless she has a question to answer. @param {Scene} scene */
export function trapsButton(scene) {
  const powers = trapPowers(scene);
  const idle = lacksTrap(scene);
  const open = () =>
    scene.openSheet(t("trap.title"), () => [gloss(t("trap.hint")), trapChoices(scene, unplaced)]);
  const props = { class: ["button", idle && !scene.asked && "primary"] };
  return powers.length > 0 && button(t(idle ? "trap.open.idle" : "trap.title"), open, "traps", props);
}

/** @param {Scene} scene */
export function standingOrderButton(scene) {
  const action = scene.offer("standing_order");
  const props = { class: "button toggle", "data-key": "standing_order", "aria-pressed": !action?.on };
  return action && touchable(props, () => scene.table.act(action), t("order.leave"));
}
