/** The ways out of a room: to another device, or for good. On a shared device each asks whose seat is meant. */

import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { confirmSheet, openSheet } from "../kit/sheet.js";
import { call, refusalOf } from "../net/api.js";
import { page } from "../page.js";
import { verbatim } from "../verbatim.js";
import { linkField } from "./invitation.js";
import { nameOf } from "./names.js";
import { button } from "./widgets.js";

/**
 * @import { Child, Leaf } from "../kit/dom.js"
 * @import { Seat } from "../net/seat.js"
 * @import { Stay } from "./stay.js"
 */

/** @param {Stay} stay */
export async function changeDevice(stay) {
  const [seat] = (await whose(stay, t("move.title"), t("move.whose"))) ?? [];
  if (!seat) return;
  /** @type {Child[]} */
  let content = [h("p", { role: "status" }, t("common.loading"))];
  let moved = false;
  const sheet = stay.openLiveSheet(t("move.title"), (events) => {
    moved ||= events.some((event) => event.type === "seat_moved" && event.player === seat.view.you);
    if (!moved) return content;
    const go = () => stay.leave([seat], "leave_device").then(sheet.close);
    return [
      h("p", { role: "status" }, t("move.done")),
      button("leave here", t("menu.leave_device"), go, { class: "button primary" }),
      button("both", t("move.keep_both"), () => sheet.close()),
    ];
  });
  content = await privateLink(seat).catch((error) => [
    h("p", { class: "problem", role: "alert" }, refusalOf(error).message),
  ]);
  sheet.draw();
}

/** @param {Seat} seat */
async function privateLink({ token }) {
  /** @type {import("../net/server.js").TicketLink} */
  const { ticket, url } = await call(`/api/rooms/${page.code}/tickets`, { token });
  /** @type {{image: string}} */
  const { image } = await call(`/r/${page.code}/ticket-qr`, { ticket });
  return [
    h("p", {}, t("move.hint")),
    h("img", { class: "qr", src: image, alt: t("move.qr") }),
    linkField(url, t("move.link")),
  ];
}

/** @param {Stay} stay */
export async function leave(stay) {
  const title = t("menu.leave");
  const seats = await whose(stay, title, t("menu.leave_whose"), t("menu.leave_all"));
  if (!seats) return;
  if (seats.some((seat) => seat.offered({ type: "leave_device" }))) {
    const way = await choose(title, t("menu.leave_elsewhere"), [
      [t("menu.leave_device"), /** @type {const} */ ("leave_device")],
      [t("menu.leave_everywhere"), /** @type {const} */ ("leave_room")],
    ]);
    if (way) await stay.leave(seats, way);
    return;
  }
  const inGame = seats.some(({ me }) => me) && stay.seat.room.phase === "playing";
  const text = t(inGame ? "menu.leave_game" : "menu.leave_lobby");
  if (await confirmSheet(title, text, t("menu.leave_yes"))) await stay.leave(seats);
}

/**
 * @param {Stay} stay
 * @param {string} title
 * @param {string} question
 * @param {string} [everybody] The label for all the seats at once, where that is a choice.
 */
async function whose({ seats }, title, question, everybody) {
  if (seats.length === 1) return seats;
  /** @type {[Leaf, Seat[]][]} */
  const choices = seats.map((seat) => [verbatim(nameOf(seat, seat.view.you)), [seat]]);
  if (everybody) choices.push([everybody, seats]);
  return choose(title, question, choices);
}

/**
 * @template Value
 * @param {string} title
 * @param {string} question
 * @param {[Leaf, Value][]} choices
 * @returns {Promise<Value | undefined>} Undefined if the sheet is closed instead.
 */
async function choose(title, question, choices) {
  /** @type {Value | undefined} */
  let chosen;
  const buttons = choices.map(([label, value], i) =>
    button(String(i), label, () => {
      chosen = value;
      sheet.close();
    }),
  );
  const sheet = openSheet(title, h("p", {}, question), buttons);
  await sheet.closed;
  return chosen;
}
