/**
 * Choices made for the player: by "Choose for me", and beforehand at each prompt of a guided ghost, whose main
 * button then always leads on.
 *
 * @import { Choice, Scene } from "./scene.js"
 * @import { Action, ActionOf } from "./types.js"
 */

import { roomOf } from "./parts/places.js";
import { fieldOf } from "./parts/tagged.js";

const WANTED = ["bones", "mary", "exit", "safe"];

/** @type {{[Type in Action["type"]]?: (action: ActionOf<Type>, scene: Scene) => unknown}} Preferred, if any are. */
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

/** @param {ActionOf<"keep_power" | "set_power" | "use_power">} action */
const powerCard = (action) => ({ card: `power-${action.power}`, picked: fieldOf(action, "door") });

/** @type {{[Type in Action["type"]]?: (action: ActionOf<Type>) => Choice}} What a player would touch to make it. */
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
 * @template {Action["type"]} Type
 * @param {Scene} scene
 * @param {Type} type
 */
export function anyOffer(scene, type) {
  const all = scene.offers(type);
  const sensible = all.filter((action) => SENSIBLE[type]?.(action, scene));
  const offers = sensible.length > 0 ? sensible : all;
  return /** @type {ActionOf<Type>} */ (offers[Math.floor(Math.random() * offers.length)]);
}

/**
 * What is chosen when a prompt opens. The player's own plan comes first.
 *
 * @param {Scene} scene
 * @returns {Choice}
 */
export function suggestion(scene) {
  if (scene.asked && ["flipping", "acting"].includes(scene.view.phase.type)) return scene.plan.choice;
  if (scene.table.guide !== "lead") return {};
  const plan = scene.view.her_side?.plans[scene.view.ghost];
  if (plan && (scene.offer("hide", { shadow: plan }) ?? scene.offer("enter", { room: roomOf(plan) })))
    return {};
  const types = /** @type {Action["type"][]} */ (Object.keys(TOUCHES));
  const type = types.find((type) => scene.offer(type));
  return type ? touchesFor(scene, type) : {};
}

/** @type {<Type extends Action["type"]>(scene: Scene, type: Type) => Choice} */
const touchesFor = (scene, type) => TOUCHES[type]?.(anyOffer(scene, type)) ?? {};
