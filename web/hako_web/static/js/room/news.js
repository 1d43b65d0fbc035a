/** Tells of what happens to the room, as opposed to in the game. */

import { list, t } from "../kit/i18n.js";
import { announce, toast } from "../kit/notices.js";
import { awaitedPeople, isAway, nameOf } from "./names.js";

/**
 * @import { RoomEvent } from "../net/server.js"
 * @import { Stay } from "./stay.js"
 */

/**
 * @param {Stay} stay
 * @param {RoomEvent[]} events
 */
export function tellNews(stay, events) {
  for (const event of events) {
    const text = newsOf(stay, event);
    // The lobby's list already shows who comes and goes.
    const shown =
      stay.seat.room.lobby && ["player_joined", "player_left", "player_unseated"].includes(event.type);
    if (text) (shown ? announce : toast)(text);
  }
}

/**
 * It has no `default`, so that `tsc` asks about each new event.
 *
 * @param {Stay} stay
 * @param {RoomEvent} event
 * @returns {string | null}
 */
function newsOf(stay, event) {
  const named = (/** @type {string | null} */ id) => ({ name: nameOf(stay.seat, id) });
  switch (event.type) {
    case "player_joined":
      return t(event.seated ? "news.joined" : "news.watching", { name: event.name });
    case "player_left":
      return t("news.left", { name: event.name });
    case "host_changed":
      if (event.player === null) return null;
      return stay.isAlone(event.player) ? t("news.you_host") : t("news.host", named(event.player));
    case "room_resumed":
      return t("news.resumed", named(event.by));
    case "nudged":
      return stay.seatOf(event.by) ? nudgeReport(stay) : null;
    case "values_changed":
      return t("news.values");
    case "time_ran_out":
      return t("news.time_ran_out");
    case "default_played":
      return t("news.default");
    case "bot_stood_in":
      return t(event.left ? "news.left_to_bot" : "news.stood_in", named(event.player));
    case "seat_taken_back":
      return t("news.taken_back", named(event.player));
    case "seat_moved":
      return t("news.moved", named(event.player));
    case "seat_restored":
      return t("news.restored", named(event.player));
    case "claim_settled":
      return t(event.granted ? "news.claim_granted" : "news.claim_refused", named(event.player));
    case "voice_changed":
      return event.on ? t("voice.allowed") : null;
    case "motion_dropped":
      return event.by ? t("news.host_stays", named(event.by)) : t("news.vote_lapsed");
    case "player_unseated":
      return stay.isAlone(event.player) ? t("news.you_sit_out") : t("news.sits_out", named(event.player));
    // The lobby, the list of people or a banner shows what these have changed.
    case "claim_made":
    case "claim_unopposed":
    case "game_opened":
    case "gathering_changed":
    case "lobby_reopened":
    case "motion_agreed":
    case "options_changed":
    case "player_away":
    case "player_back":
    case "player_seated":
    case "room_paused":
    case "rotation_changed":
    case "sitting_out_changed":
    case "volunteered":
    case "vote_withdrawn":
    case "wait_overdue":
      return null;
  }
}

/** @param {Stay} stay */
function nudgeReport({ seat }) {
  const awaited = awaitedPeople(seat);
  const missed = awaited.filter((person) => isAway(seat, person)).map(({ name }) => name);
  return missed.length > 0 ? t("news.nudge_missed", { who: list(missed) }) : t("news.nudged");
}
