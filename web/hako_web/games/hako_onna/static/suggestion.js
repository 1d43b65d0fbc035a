/**
 * Choices made for the player: by "Choose for me", and beforehand at each prompt of a guided ghost, whose main
 * button then always leads on.
 *
 * @import { Choice, Scene } from "./scene.js"
 * @import { Tagged } from "./view.js"
 */

import { roomOf } from "./parts/places.js";

const WANTED = ["bones", "mary", "exit", "safe"];

/** @type {Record<string, (action: Tagged, scene: Scene) => unknown>} Preferred, if there are any such. */
const SENSIBLE = {
  keep_power: ({ power }, scene) =>
    scene.offers("keep_power").every((other) => scene.lockOf(power) <= scene.lockOf(other.power)),
  place_bones: ({ shadow }, { table }) => !table.guide || shadow.includes("bedroom"),
  enter: ({ room }, scene) =>
    scene.lair
      ? room !== scene.lair
      : scene.table.guide && scene.shadowsIn(room).some((place) => wanted(scene, place)),
  hide: ({ shadow }, scene) => scene.table.guide && wanted(scene, shadow),
};

/** @param {Tagged} action */
const powerCard = ({ power, door }) => ({ card: `power-${power}`, picked: door });

/** @type {Record<string, (action: Tagged) => Choice>} What a player would touch to make the action. */
const TOUCHES = {
  choose_code: ({ code }) => ({ picked: code.map(String) }),
  choose_weakness: ({ weapon }) => ({ card: weapon }),
  keep_power: powerCard,
  place_bones: ({ shadow }) => ({ room: roomOf(shadow), shadow }),
  set_power: powerCard,
  use_power: powerCard,
  hide: ({ shadow }) => ({ shadow }),
  enter: ({ room }) => ({ room }),
};

/** @type {(scene: Scene, shadow: string) => boolean} */
const wanted = ({ view }, shadow) => WANTED.includes(view.notes.marks[shadow]?.tile ?? "");

/**
 * One of the offers of that type, at random.
 *
 * @param {Scene} scene
 * @param {string} type
 */
export function anyOffer(scene, type) {
  const all = scene.offers(type);
  const sensible = all.filter((action) => SENSIBLE[type]?.(action, scene));
  const offers = sensible.length > 0 ? sensible : all;
  return /** @type {Tagged} */ (offers[Math.floor(Math.random() * offers.length)]);
}

/**
 * What is chosen when a prompt opens. A plan of her own comes first.
 *
 * @param {Scene} scene
 * @returns {Choice}
 */
export function suggestion(scene) {
  if (scene.table.guide !== "lead") return {};
  const plan = scene.view.her_side?.plans[scene.view.ghost];
  if (plan && (scene.offer("hide", { shadow: plan }) ?? scene.offer("enter", { room: roomOf(plan) })))
    return {};
  const [type, touch] = Object.entries(TOUCHES).find(([type]) => scene.offer(type)) ?? [];
  return type && touch ? touch(anyOffer(scene, type)) : {};
}
