/** Tells of what happens to the room, as opposed to in the game. */

import { t } from "../kit/i18n.js";
import { announce, toast } from "../kit/notices.js";
import { nameOf } from "./people.js";

/**
 * @param {import("../net/seat.js").Seat} seat
 * @param {import("../game.js").Tagged[]} events
 */
export function tellNews(seat, events) {
  for (const event of events) {
    const text = newsOf(seat, event);
    // The lobby's list already shows who comes and goes.
    const shown = seat.room.lobby && ["player_joined", "player_left"].includes(event.type);
    if (text) (shown ? announce : toast)(text);
  }
}

/**
 * @param {import("../net/seat.js").Seat} seat
 * @param {import("../game.js").Tagged} event
 */
function newsOf(seat, event) {
  const name = event.name ?? nameOf(seat, event.player ?? event.by);
  switch (event.type) {
    case "player_joined":
      return t(event.seated ? "news.joined" : "news.watching", { name });
    case "player_left":
      return t("news.left", { name });
    case "host_changed":
      return event.player === seat.view.you ? t("news.you_host") : t("news.host", { name });
    case "room_resumed":
      return t("news.resumed", { name });
    case "nudged":
      return event.by === seat.view.you ? t("news.nudged") : null;
    case "default_played":
      return t("news.default");
    case "bot_stood_in":
      return t("news.stood_in", { name });
    case "seat_taken_back":
      return t("news.taken_back", { name });
    case "seat_moved":
      return t("news.moved", { name });
    case "seat_restored":
      return t("news.restored", { name });
    case "claim_settled":
      return t(event.granted ? "news.claim_granted" : "news.claim_refused", { name });
    default:
      return null;
  }
}
