/**
 * The room's half of the protocol: see docs/protocol.md. Its types are in server.d.ts.
 *
 * @import { Typed } from "../game.js"
 * @import { RoomAction, RoomEvent, View } from "./server.js"
 *
 * @typedef {Pick<View, "view" | "legal" | "controls">} Shown
 * @typedef {Like<RoomAction>} Request A room action, or as many of its fields as pick it out.
 */

/**
 * @template Action
 * @typedef {Action extends Typed ? Pick<Action, "type"> & Partial<Action> : never} Like
 */

import { ROOM_TYPES } from "./room-types.js";

/**
 * @param {unknown} item An action or an event.
 * @returns {item is Typed}
 */
export function isGames(item) {
  return !ROOM_TYPES.has(/** @type {Typed} */ (item).type);
}

/**
 * @param {unknown} event
 * @returns {event is RoomEvent}
 */
export function isRooms(event) {
  return !isGames(event);
}

/**
 * Whether an action has all the fields of a request.
 *
 * @template {Request} Wanted
 * @param {Wanted} like
 */
export function matching(like) {
  /**
   * @param {unknown} action
   * @returns {action is Extract<RoomAction, {type: Wanted["type"]}>}
   */
  return (action) => Object.entries(like).every(([name, value]) => Object(action)[name] === value);
}

/**
 * Leaves `old` as it was, and shares with it what did not change.
 *
 * @template T
 * @param {T} old
 * @param {unknown[][]} patch Each change is a path and a value, or a path alone to delete.
 * @returns {T}
 */
export function patched(old, patch) {
  return patch.reduce(
    (value, [path, ...setting]) => changed(value, /** @type {string[]} */ (path), setting),
    old,
  );
}

/**
 * @param {any} old
 * @param {(string | number)[]} path
 * @param {unknown[]} setting The new value, or nothing to delete.
 * @returns {any}
 */
function changed(old, [step, ...rest], setting) {
  if (step === undefined) return setting[0];
  const copy = Array.isArray(old) ? [...old] : { ...old };
  if (rest.length === 0 && setting.length === 0) delete copy[step];
  else copy[step] = changed(old[step], rest, setting);
  return copy;
}
