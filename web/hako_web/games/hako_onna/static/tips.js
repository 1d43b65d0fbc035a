/**
 * One line at a time, when it first matters: what a Hakobito does, and how our variants differ. A browser is told
 * each thing once, unless it gave way to something else before it could be read.
 *
 * @import { Dock } from "./docks/index.js"
 * @import { Scene } from "./scene.js"
 */

import { announce, has, recall, remember, t } from "../../../static/js/kit.js";

const TOLD = "hako-onna.tips";
const SHORTEST_MS = 4000;
const LONGEST_MS = 15_000;

/** @param {Scene} scene */
const isHakobito = (scene) =>
  Boolean(scene.view.her_side) && scene.visitor(scene.view.seat)?.fate === "hakobito";

/** @satisfies {Record<string, (scene: Scene, dock: Dock) => unknown>} The first that applies is shown. */
const MATTERS = {
  destroyed: (scene) => scene.destroyed,
  dead: (scene) => isHakobito(scene),
  hide: (scene, dock) => isHakobito(scene) && dock.name === "enter",
  secrets: (scene, dock) => isHakobito(scene) && dock.name === "plot",
  weapons: (scene, dock) => isHakobito(scene) && dock.name === "hide",
  step: (scene) => scene.offer("step"),
  trap: (scene, dock) => ["enter", "plot"].includes(dock.name) && scene.offer("lay_trap"),
  order: (scene) => scene.offer("standing_order"),
  swift: ({ swift, view }) => swift && view.own && view.table.slots.includes(true),
  short: ({ view }) => view.rules.options.night === "short" && view.her_turns === 0,
  big: ({ view }) => view.rules.options.table === "big" && view.her_turns === 0,
};

/** @type {WeakMap<Scene, {name: keyof typeof MATTERS, since: number}>} */
const onScreen = new WeakMap();

const toldSoFar = () => recall(TOLD, /** @type {string[]} */ ([]));

/** To be called when something takes the place of any tip. @param {Scene} scene */
export function displaceTip(scene) {
  const last = onScreen.get(scene);
  onScreen.delete(scene);
  if (!last || scene.dismissed.has(`tip-${last.name}`) || performance.now() - last.since >= SHORTEST_MS)
    return;
  remember(
    TOLD,
    toldSoFar().filter((name) => name !== last.name),
  );
}

/**
 * It stays until it is dismissed, stops applying, or has had time to be read.
 *
 * @param {Scene} scene
 * @param {Dock} dock
 * @returns {Scene["news"]}
 */
export function tipFor(scene, dock) {
  if (!scene.plays) return null;
  const last = onScreen.get(scene);
  const previous = last && performance.now() - last.since < LONGEST_MS ? last.name : undefined;
  const told = toldSoFar();
  const names = /** @type {(keyof typeof MATTERS)[]} */ (Object.keys(MATTERS));
  const name = names
    .filter((name) => name === previous || !told.includes(name))
    .find((name) => !scene.dismissed.has(`tip-${name}`) && MATTERS[name](scene, dock));
  if (name !== previous) displaceTip(scene);
  if (!name) return null;
  const { table, rules } = scene.view;
  const values = {
    places: Object.keys(table.shadows).length,
    diaries: rules.found_diaries,
    limit: rules.noise_at,
  };
  const text = t(`tip.${name}`, values);
  if (name !== previous) {
    onScreen.set(scene, { name, since: performance.now() });
    remember(TOLD, [...toldSoFar(), name]);
    announce(text);
  }
  return {
    key: `tip-${name}`,
    title: t(has(`tip.${name}.title`) ? `tip.${name}.title` : "tip.variant"),
    lines: [text],
  };
}
