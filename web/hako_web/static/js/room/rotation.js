/** Taking turns at a table with more people than seats. */

import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { page } from "../page.js";
import { sentence } from "../verbatim.js";
import { namesOf } from "./names.js";
import { latestRequest, toggle } from "./widgets.js";

/** @import { Stay } from "./stay.js" */

/**
 * The lobby's part. With a seat for everybody it is empty, and the menu has the way to sit out.
 *
 * @param {Stay} stay
 */
export function takingTurns({ seat, seats, leader }) {
  const { watchers, next_out, sitting_out } = leader.room;
  if (watchers.length === 0) return [];
  const sitting = sitting_out.some((id) => id === seat.view.you);
  const out = latestRequest(seat, { type: "sit_out" })?.wanted ?? sitting;
  const on = latestRequest(leader, { type: "set_rotation" })?.on ?? leader.room.rotation;
  return [
    next_out.length > 0 &&
      !page.screen &&
      h("p", { class: "hint" }, sentence("rotation.next", { who: namesOf(leader, next_out) })),
    seats.length === 1 &&
      seat.offered({ type: "sit_out" }) &&
      toggle("sit out", t("rotation.sit_out"), t("rotation.sit_out.hint"), out, () =>
        seat.request({ type: "sit_out", wanted: !out }),
      ),
    leader.hosts &&
      toggle("rotation", t("rotation.on"), t("rotation.on.hint"), on, () =>
        leader.request({ type: "set_rotation", on: !on }),
      ),
  ];
}
