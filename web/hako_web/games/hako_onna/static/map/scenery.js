/** Pictures that never change are made once: describing them afresh took most of the time that a tap takes. */

import { lodge } from "../../../../static/js/kit.js";

/** @type {WeakMap<object, Map<string, Element>>} */
const byScene = new WeakMap();

/**
 * @param {import("../scene.js").Scene} scene
 * @param {string} key Each can be on the map only once.
 * @param {() => Element} make
 */
export function scenery(scene, key, make) {
  const made = byScene.get(scene) ?? new Map();
  byScene.set(scene, made);
  const picture = made.get(key) ?? make();
  made.set(key, picture);
  return lodge("scenery", picture);
}
