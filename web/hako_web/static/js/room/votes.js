/** The table's votes. One tap speaks for every seat on this device. */

import { t } from "../kit/i18n.js";
import { confirmSheet } from "../kit/sheet.js";
import { button } from "./widgets.js";

/**
 * @import { Props } from "../kit/dom.js"
 * @import { Seat } from "../net/seat.js"
 * @import { Agree, Motion, Withdraw } from "../net/server.js"
 */

/**
 * @param {Seat} seat
 * @param {Motion} motion
 * @param {string | null} [player]
 */
export function openVote({ room }, motion, player = null) {
  return room.motions.find((open) => open.motion === motion && open.player === player);
}

/**
 * A vote, with how far it has got; once it is cast, the way to withdraw it. Null if this device has no say.
 *
 * @param {Seat[]} seats
 * @param {Motion} motion
 * @param {string | null} player
 * @param {string} label
 * @param {Props} [props] Of the button that agrees.
 */
export function voteButton(seats, motion, player, label, props = {}) {
  for (const type of /** @type {const} */ (["agree", "withdraw"])) {
    const action = { type, motion, player };
    const seat = seats.find((seat) => seat.offered(action));
    if (!seat) continue;
    const { agreed = [], needed = 0 } = openVote(seat, motion, player) ?? {};
    const wording = type === "agree" ? label : t("vote.withdraw", { label });
    const tally = { label: wording, agreed: agreed.length, needed };
    const text = agreed.length > 0 && needed > agreed.length ? t("vote.tally", tally) : wording;
    return button(JSON.stringify(action), text, () => cast(seats, action), type === "agree" ? props : {});
  }
  return null;
}

/**
 * @param {Seat[]} seats
 * @param {Agree | Withdraw} action
 */
async function cast(seats, action) {
  const ends = action.type === "agree" && action.motion === "end_game";
  if (ends && !(await confirmSheet(t("menu.end_game"), t("vote.end_game.ask"), t("vote.end_game.yes"))))
    return;
  for (const seat of seats.filter((seat) => seat.offered(action))) {
    // The next seat's socket may not yet have heard that the vote is over.
    if (!(await seat.request(action)) || !openVote(seat, action.motion, action.player)) return;
  }
}
