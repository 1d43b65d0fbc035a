/**
 * Six numbers of which three make a code: she picks hers with it, and visitors guess with it.
 *
 * @import { Scene } from "../scene.js"
 */

import { h } from "../../../../static/js/kit.js";
import { touchable } from "../parts/controls.js";
import { NUMBERS } from "../parts/names.js";

const CODE_LENGTH = 3;

/** @param {Scene} scene */
export const pickedNumbers = (scene) => (scene.choice.picked ?? []).map(Number).sort();

/**
 * @param {Scene} scene
 * @param {(number: number) => boolean} [possible] Those that are not are struck through, but can be picked.
 */
export function numberPad(scene, possible = () => true) {
  const { picked = [] } = scene.choice;
  const keys = NUMBERS.map(String).map((number) => {
    const on = picked.includes(number);
    const next = on ? picked.filter((other) => other !== number) : [...picked, number].slice(-CODE_LENGTH);
    const props = {
      class: ["dial", !possible(Number(number)) && "struck"],
      "data-key": number,
      "aria-pressed": on,
    };
    return touchable(props, () => scene.choose({ ...scene.choice, picked: next }), number);
  });
  return h("div", { class: "dials", "data-key": "dials" }, keys);
}
