/**
 * Explains each of our variants when it first matters. A browser is told each thing once.
 *
 * @import { Dock } from "./docks/index.js"
 * @import { Scene } from "./scene.js"
 */

import { announce, recall, remember, t } from "../../../static/js/kit.js";

const TOLD = "hako-onna.variants";

/** @satisfies {Record<string, (scene: Scene, dock: Dock) => unknown>} The first that applies is shown. */
const MATTERS = {
  step: (scene) => scene.offer("step"),
  trap: (scene, dock) => dock.name === "plot" && scene.offer("lay_trap"),
  order: (scene) => scene.offer("standing_order"),
  swift: ({ swift, view }) => swift && view.own && view.table.slots.includes(true),
  short: ({ view }) => view.rules.options.night === "short" && view.her_turns === 0,
  big: ({ view }) => view.rules.options.table === "big" && view.her_turns === 0,
};

/** @type {WeakMap<Scene, keyof typeof MATTERS | undefined>} */
const onScreen = new WeakMap();

/**
 * It stays until it is dismissed, or stops applying.
 *
 * @param {Scene} scene
 * @param {Dock} dock
 * @returns {Scene["news"]}
 */
export function variantFor(scene, dock) {
  if (!scene.plays) return null;
  const previous = onScreen.get(scene);
  const told = recall(TOLD, /** @type {string[]} */ ([]));
  const names = /** @type {(keyof typeof MATTERS)[]} */ (Object.keys(MATTERS));
  const name = names
    .filter((name) => name === previous || !told.includes(name))
    .find((name) => !scene.dismissed.has(`variant-${name}`) && MATTERS[name](scene, dock));
  onScreen.set(scene, name);
  if (!name) return null;
  const { table, rules } = scene.view;
  const values = {
    places: Object.keys(table.shadows).length,
    diaries: rules.found_diaries,
    limit: rules.noise_at,
  };
  const text = t(`variant.${name}`, values);
  if (name !== previous) {
    remember(TOLD, [...told, name]);
    announce(text);
  }
  return { key: `variant-${name}`, title: t("variant.title"), lines: [text] };
}
