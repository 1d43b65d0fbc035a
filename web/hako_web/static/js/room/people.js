/** Who is in the room. */

import { h } from "../kit/dom.js";
import { list, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { actionButton, button, latestRequest, voteButton } from "./widgets.js";

/**
 * @typedef {import("../net/seat.js").Seat} Seat
 * @typedef {import("./stay.js").Stay} Stay
 * @typedef {{id: string, name: string} & Partial<import("../net/protocol.js").Member>} Person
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
 * @param {Person} person
 */
export function isAway({ presence, view }, { id, bot, stand_in }) {
  if ((bot && !stand_in) || id === view.you || !presence) return false;
  return !presence.online.includes(id);
}

/**
 * "Waiting for Ben": in secret steps for a side, never for one of its members.
 *
 * @param {Seat} seat
 */
export function waitingLine(seat) {
  const { waiting } = seat.room;
  if (!waiting?.players.length) return null;
  const who = waiting.side ? t(`side.${waiting.side}`) : list(waiting.players.map((id) => nameOf(seat, id)));
  return t("wait.for", { who });
}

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
  const initial = bot ? icon("bot") : [...name][0]?.toUpperCase();
  const manage = () => openPerson(stay, id);
  const going = latestRequest(stay.leader, { type: "remove_player", player: id });
  return h(
    "li",
    { class: ["person", (going || isAway(stay.seat, person)) && "away"], "data-key": id },
    h("span", { class: "avatar", "aria-hidden": true }, initial),
    h(
      "span",
      { class: "person-text" },
      h("bdi", { class: "person-name" }, name),
      h("span", { class: "hint" }, notes(stay, person).filter(Boolean).join(" · ")),
    ),
    actionsOn(stay.leader, id).some(Boolean) &&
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
function notes({ seat, seats }, person) {
  const { room } = seat;
  const lead = { role: room.lobby?.lead_role ? t(`role.${room.lobby.lead_role}`) : "" };
  return [
    seats.some((local) => local.ready && local.view.you === person.id) && t("people.you"),
    person.id === room.host && t("people.host"),
    person.role && room.players.some(({ role }) => role !== person.role) && t(`role.${person.role}`),
    room.watchers.includes(person) && t("people.watching"),
    person.bot &&
      (person.stand_in ? t("people.stand_in") : t("people.bot", { level: t(`bot.${person.bot}`) })),
    room.lobby &&
      person.volunteer &&
      t(room.lobby.suggested === person.id ? "people.suggested" : "people.volunteer", lead),
    isAway(seat, person) && t("people.away"),
  ];
}

/**
 * @param {Seat} seat
 * @param {string} player
 */
function actionsOn(seat, player) {
  if (player === seat.view.you) return [];
  const role = seat.room.lobby?.lead_role;
  const lead = { role: role ? t(`role.${role}`) : "" };
  return [
    actionButton(seat, { type: "volunteer", player, wanted: true }, t("people.put_forward", lead)),
    actionButton(seat, { type: "volunteer", player, wanted: false }, t("people.withdraw", lead)),
    actionButton(seat, { type: "make_host", player }, t("people.make_host")),
    voteButton(seat, "stand_in", player, t("wait.stand_in", { name: nameOf(seat, player) })),
    actionButton(seat, { type: "remove_player", player }, t("people.remove")),
  ];
}

/**
 * @param {Stay} stay
 * @param {string} id
 */
function openPerson(stay, id) {
  const onclick = (/** @type {Event} */ { target }) => target instanceof HTMLButtonElement && sheet.close();
  const sheet = stay.openLiveSheet(nameOf(stay.seat, id), () => [
    h("div", { class: "stack", onclick }, actionsOn(stay.leader, id)),
  ]);
}
