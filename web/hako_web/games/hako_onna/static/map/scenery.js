/** Pictures that never change are made once: describing them afresh took most of the time that a tap takes. */

import { lodge } from "../../../../static/js/kit.js";

/** @type {Map<string, Element>} */
const made = new Map();

/**
 * @param {string} key Each can be on the map only once.
 * @param {() => Element} make
 */
export function scenery(key, make) {
  const picture = made.get(key) ?? make();
  made.set(key, picture);
  return lodge("scenery", picture);
}
