/** What the page says of the room's people. */

import { h } from "../kit/dom.js";
import { list, t } from "../kit/i18n.js";
import { sentence } from "../verbatim.js";

/**
 * @import { Seat } from "../net/seat.js"
 * @import { PlayerView, WatcherView } from "../net/server.js"
 *
 * @typedef {WatcherView & Partial<PlayerView>} Person
 */

/**
 * @param {Seat} seat
 * @param {string | null} id
 */
export function nameOf({ room }, id) {
  return [...room.players, ...room.watchers].find((person) => person.id === id)?.name ?? t("people.somebody");
}

/**
 * @param {Seat} seat
 * @param {string[]} ids
 */
export function namesOf(seat, ids) {
  return list(ids.map((id) => nameOf(seat, id)));
}

/**
 * @param {Seat} seat
 * @param {Person} person
 */
export function isAway({ presence, view }, { id, bot, stand_in }) {
  if ((bot && !stand_in) || id === view.you || !presence) return false;
  return !presence.online.includes(id);
}

/** @param {Seat} seat */
export function awaitedPeople({ room }) {
  return room.players.filter(({ id, bot }) => !bot && room.waiting?.players.includes(id));
}

/**
 * "Waiting for Ben": in secret steps for a side, never for one of its members.
 *
 * @param {Seat} seat
 */
export function waitingLine(seat) {
  const { waiting } = seat.room;
  if (!waiting?.players.length) return null;
  if (waiting.side) return h("span", {}, t("wait.for", { who: t(`side.${waiting.side}`) }));
  return sentence("wait.for", { who: namesOf(seat, waiting.players) });
}
