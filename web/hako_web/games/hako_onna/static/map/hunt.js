/**
 * What the map's layers share, worked out once for each drawing.
 *
 * @import { Dock } from "../docks/index.js"
 * @import { Scene } from "../scene.js"
 * @typedef {ReturnType<typeof survey>} Hunt
 */

import { roomOf } from "../parts/places.js";
import { layOut } from "./layout.js";
import { recent } from "./recent.js";
import { staircase } from "./stairs.js";

const DIARIES = 10;

/** @type {WeakMap<Scene["frame"], ReturnType<typeof groundwork>>} */
const byFrame = new WeakMap();

/** What no touch changes, and so is worked out once for each frame. @param {Scene} scene */
function groundwork(scene) {
  const { house, rules } = scene.view;
  const layout = layOut(house, rules.options.house === "build");
  return { layout, stairs: house.stairs.flatMap((ends) => staircase(layout, ends)), recent: recent(scene) };
}

/**
 * @param {Scene} scene
 * @param {Dock & {onPlace: (place: string) => void}} dock
 */
export function survey(scene, dock) {
  const { view, underWay } = scene;
  const fixed = byFrame.get(scene.frame) ?? groundwork(scene);
  byFrame.set(scene.frame, fixed);
  const reach = dock.lit?.length ? dock.lit : dock.dark ? [] : reachAhead(scene);
  return {
    scene,
    dock,
    ...fixed,
    /** The room that the player is in, alive or dead. */
    home: underWay ? scene.visitor(view.seat)?.room || scene.lair : "",
    reach,
    prey: preyNear(scene, reach),
    scream: underWay ? view.house.traces.scream : null,
    decay: decay(scene),
    ghosts: ghostRooms(scene),
  };
}

/** Where the player's next move could go. @param {Scene} scene */
function reachAhead({ view, underWay }) {
  if (!underWay || view.seat === null) return [];
  const moves = view.own?.ahead?.actions.flatMap((action) => (action.type === "go" ? [action.room] : []));
  return moves ?? view.her_side?.reach[view.seat] ?? [];
}

/**
 * For each room in a ghost's reach that has any, the visitors who are one move away from it.
 *
 * @param {Scene} scene
 * @param {string[]} reach
 */
function preyNear(scene, reach) {
  const threats = (scene.underWay && scene.view.her_side?.threats) || {};
  const near = reach.map((room) => {
    const seats = (threats[room] ?? []).filter((seat) => scene.visitor(seat)?.room !== room);
    return /** @type {const} */ ([room, seats]);
  });
  return new Map(near.filter(([, seats]) => seats.length > 0));
}

/** From 0 to 1, by diaries found and visitors dead. @param {Scene} scene */
export function decay({ view: { diaries, visitors } }) {
  const dead = visitors.filter(({ fate }) => fate !== "alive").length / visitors.length;
  return Math.min(1, (0.7 * diaries.length) / DIARIES + 0.6 * dead);
}

/** The room of each ghost that this player can see, by seat. @param {Scene} scene */
function ghostRooms({ view, revealing }) {
  const hidden = (revealing?.beat ?? view.reveal ?? view.her_side)?.hidden ?? {};
  return new Map(Object.entries(hidden).map(([seat, shadow]) => [Number(seat), roomOf(shadow)]));
}
