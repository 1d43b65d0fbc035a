/** The menu: everything about the room that a game's screen leaves out. */

import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { closeSheets, openSheet } from "../kit/sheet.js";
import { isOwn } from "../own-box.js";
import { changeDevice, leave } from "./departure.js";
import { invitation } from "./invitation.js";
import { awaitedPeople, isAway, waitingLine } from "./names.js";
import { peopleList } from "./people.js";
import { openRules } from "./rules.js";
import { settings, surroundingsOf } from "./settings.js";
import { voteButton } from "./votes.js";
import { actionButton, button } from "./widgets.js";

/** @import { Stay } from "./stay.js" */

/** @param {Stay} stay */
export function openMenu(stay) {
  stay.openLiveSheet(t("menu.title"), () => {
    const { seat, seats } = stay;
    const playing = seat.room.phase === "playing";
    const pauser = seats.find((seat) => seat.offered({ type: "pause" }));
    const pause = () => {
      closeSheets();
      pauser?.request({ type: "pause" });
    };
    const noPause = !pauser && seat.view.reasons.pause;
    const invite = () => openSheet(t("invite.title"), invitation());
    return [
      h(
        "div",
        { class: "menu-grid" },
        pauser && button("pause", [icon("pause"), t("menu.pause")], pause),
        actionButton(seats, { type: "resume" }, [icon("play"), t("pause.resume")]),
        actionButton(seats, { type: "rematch" }, [icon("play"), t("end.rematch")]),
        button("rules", [icon("book"), t("rules.title")], () => openRules(seat.room.values)),
        button("invite", [icon("link"), t("invite.title")], invite),
        seat.me && button("move", [icon("phone"), t("move.title")], () => void changeDevice(stay)),
      ),
      playing && isOwn(seat.room.values) && h("p", { class: "hint" }, t("box.in_play")),
      stay.voice.entrance(),
      noPause && h("p", { class: "hint" }, t(`pause.reason.${noPause}`)),
      seat.room.phase !== "lobby" && peopleList(stay),
      playing && h("p", { class: "hint" }, waitingLine(seat)),
      playing && h("div", { class: "button-row" }, hurrying(stay)),
      settings(surroundingsOf(stay)),
      h(
        "div",
        { class: "button-row" },
        seats.length === 1 && actionButton(seats, { type: "sit_out", wanted: true }, t("rotation.sit_out")),
        actionButton(seats, { type: "let_back_in" }, t("people.let_back_in")),
        voteButton(seats, "take_over", null, t("host.take_over")),
        voteButton(seats, "end_game", null, t("menu.end_game")),
        seat.offered({ type: "leave_room" }) && button("leave", t("menu.leave"), () => void leave(stay)),
      ),
    ];
  });
}

/**
 * What a player can do about a long wait.
 *
 * @param {Stay} stay
 */
export function hurrying(stay) {
  const { seat, seats } = stay;
  const reachable = awaitedPeople(seat).some((person) => !isAway(seat, person) && !stay.seatOf(person.id));
  return [
    reachable && actionButton(seats, { type: "nudge" }, [icon("bell"), t("wait.nudge")]),
    voteButton(seats, "default", null, t("wait.default")),
  ];
}
