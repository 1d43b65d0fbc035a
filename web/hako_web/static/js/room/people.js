/** Who is in the room. */

import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { toast } from "../kit/notices.js";
import { closeSheets } from "../kit/sheet.js";
import { enter, refusalOf } from "../net/api.js";
import { page } from "../page.js";
import { isAway, nameOf } from "./names.js";
import { voteButton } from "./votes.js";
import { actionButton, button, latestRequest } from "./widgets.js";

/**
 * @import { Person } from "./names.js"
 * @import { Stay } from "./stay.js"
 */

/** @param {Stay} stay */
export function peopleList(stay) {
  const { room } = stay.seat;
  const coming = stay.leader.requested.filter(({ type }) => type === "add_bot").length;
  const free = room.lobby ? Math.max(coming, room.lobby.min_players - room.players.length) : 0;
  /** @type {(_: unknown, n: number) => Element} */
  const empty = (_, n) =>
    h(
      "li",
      { class: "person free" },
      h("span", { class: "avatar" }),
      t(n < coming ? "people.bot_coming" : "people.free"),
    );
  return h(
    "ul",
    { class: "people" },
    [...room.players, ...room.watchers].map((person) => row(stay, person)),
    Array.from({ length: free }, empty),
  );
}

/**
 * @param {Stay} stay
 * @param {Person} person
 */
function row(stay, person) {
  const { id, name, bot } = person;
  const seat = stay.seat.room.players.findIndex((player) => player.id === id);
  const picture = seat >= 0 && stay.game.avatar?.(seat);
  const face = picture || (bot ? icon("bot") : [...name][0]?.toUpperCase());
  const manage = () => openPerson(stay, id);
  const going = latestRequest(stay.leader, { type: "remove_player", player: id });
  return h(
    "li",
    { class: ["person", (going || isAway(stay.seat, person)) && "away"], "data-key": id },
    h("span", { class: ["avatar", picture && "pictured"], "aria-hidden": true, translate: "no" }, face),
    h(
      "span",
      { class: "person-text" },
      h("bdi", { class: "person-name" }, name),
      h("span", { class: "hint" }, notes(stay, person).filter(Boolean).join(" · ")),
    ),
    actionsOn(stay, id).some(Boolean) &&
      button(`manage ${id}`, icon("more"), manage, {
        class: "icon-button",
        "aria-label": t("people.manage", { name }),
      }),
  );
}

/**
 * @param {Stay} stay
 * @param {Person} person
 */
function notes(stay, person) {
  const { seat } = stay;
  const { room } = seat;
  const lead = { role: room.lobby?.lead_role ? t(`role.${room.lobby.lead_role}`) : "" };
  return [
    stay.seatOf(person.id) && t(stay.isAlone(person.id) ? "people.you" : "people.here"),
    person.id === room.host && t("people.host"),
    person.role && room.players.some(({ role }) => role !== person.role) && t(`role.${person.role}`),
    room.watchers.includes(person) &&
      t(room.sitting_out.includes(person.id) ? "people.sits_out" : "people.watching"),
    room.next_out.includes(person.id) && t("people.next_out"),
    person.bot &&
      (person.stand_in ? t("people.stand_in") : t("people.bot", { level: t(`bot.${person.bot}`) })),
    room.lobby &&
      person.volunteer &&
      t(room.lobby.suggested === person.id ? "people.suggested" : "people.volunteer", lead),
    person.left ? t("people.left") : isAway(seat, person) && t("people.away"),
  ];
}

/**
 * @param {Stay} stay
 * @param {string} player
 */
function actionsOn(stay, player) {
  if (stay.isAlone(player)) return [];
  const { seat, seats } = stay;
  const name = nameOf(seat, player);
  const role = seat.room.lobby?.lead_role;
  const lead = { role: role ? t(`role.${role}`) : "" };
  const here = seats.filter((local) => local === stay.seatOf(player));
  return [
    actionButton(here, { type: "take_seat_back" }, t("stand_in.give_back", { name })),
    actionButton(seats, { type: "volunteer", player, wanted: true }, t("people.put_forward", lead)),
    actionButton(seats, { type: "volunteer", player, wanted: false }, t("people.withdraw", lead)),
    actionButton(here, { type: "sit_out", wanted: true }, t("rotation.sit_out")),
    actionButton(here, { type: "sit_out", wanted: false }, t("rotation.sit_in")),
    actionButton(seats, { type: "make_host", player }, t("people.make_host")),
    voteButton(seats, "stand_in", player, t("wait.stand_in", { name })),
    seatHere(stay, player),
    actionButton(seats, { type: "remove_player", player }, t("people.remove")),
    here.length === 0 && actionButton(seats, { type: "keep_out", player }, t("people.keep_out")),
  ];
}

/**
 * Somebody whose device has gone may ask for their seat on this one, where the game lets a device be shared.
 *
 * @param {Stay} stay
 * @param {string} player
 */
function seatHere(stay, player) {
  const { seat, game } = stay;
  const person = seat.room.players.find(({ id }) => id === player);
  if (!game.sharesDevice || !seat.me || !person || !isAway(seat, person)) return null;
  const claim = async () => {
    closeSheets();
    await enter(page, "claims", { player }).catch((error) =>
      toast(refusalOf(error).message, { kind: "error" }),
    );
    stay.seatNewcomers();
  };
  return button("seat here", t("people.seat_here", { name: person.name }), claim);
}

/**
 * @param {Stay} stay
 * @param {string} id
 */
function openPerson(stay, id) {
  const onclick = (/** @type {Event} */ { target }) => target instanceof HTMLButtonElement && sheet.close();
  const sheet = stay.openLiveSheet(nameOf(stay.seat, id), () => [
    h("div", { class: "stack", onclick }, actionsOn(stay, id)),
  ]);
}
