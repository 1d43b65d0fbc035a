/** The menu: everything about the room that a game's screen leaves out. */

import { h } from "../kit/dom.js";
import { has, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { closeSheets, confirmSheet, openSheet } from "../kit/sheet.js";
import { language, page } from "../page.js";
import { preferences, togglePreference } from "../preferences.js";
import { invitation, openMoveSheet } from "./invitation.js";
import { peopleList, waitingLine } from "./people.js";
import { actionButton, button, segments, toggle, voteButton } from "./widgets.js";

/** @typedef {import("./stay.js").Stay} Stay */

/** @param {Stay} stay */
export function openMenu(stay) {
  stay.openLiveSheet(t("menu.title"), () => {
    const { seat, leader } = stay;
    const playing = seat.room.phase === "playing";
    const pause = () => {
      closeSheets();
      seat.request({ type: "pause" });
    };
    const invite = () => openSheet(t("invite.title"), invitation());
    return [
      h(
        "div",
        { class: "menu-grid" },
        seat.offered({ type: "pause" }) && button("pause", [icon("pause"), t("menu.pause")], pause),
        actionButton(seat, { type: "resume" }, [icon("play"), t("pause.resume")]),
        actionButton(leader, { type: "rematch" }, [icon("play"), t("end.rematch")]),
        button("rules", [icon("book"), t("rules.title")], openRules),
        button("invite", [icon("link"), t("invite.title")], invite),
        seat.me && button("move", [icon("phone"), t("move.title")], () => openMoveSheet(seat.token)),
      ),
      seat.room.phase !== "lobby" && peopleList(stay),
      playing && h("p", { class: "hint" }, waitingLine(seat)),
      playing && h("div", { class: "button-row" }, hurrying(seat)),
      settings(stay),
      h(
        "div",
        { class: "button-row" },
        voteButton(seat, "end_game", null, t("menu.end_game")),
        seat.offered({ type: "leave_room" }) && button("leave", t("menu.leave"), () => leave(stay)),
      ),
    ];
  });
}

/**
 * What a player can do about a long wait.
 *
 * @param {import("../net/seat.js").Seat} seat
 */
export function hurrying(seat) {
  return [
    actionButton(seat, { type: "nudge" }, [icon("bell"), t("wait.nudge")]),
    voteButton(seat, "default", null, t("wait.default")),
  ];
}

/** Shows the rules page in a sheet: a phone that went to another tab would lose its connection. */
export async function openRules() {
  const address = `/games/${page.game}/rules`;
  const sheet = openSheet(t("rules.title"), h("p", { role: "status" }, t("common.loading")));
  const text = await fetch(address).then(
    (answer) => answer.text(),
    () => "",
  );
  const rules = new DOMParser().parseFromString(text, "text/html").querySelector("article");
  rules?.querySelector("h1")?.remove();
  sheet.fill(rules ?? h("p", { class: "problem", role: "alert" }, t("error.offline")));
}

/**
 * @param {Stay} stay
 * @param {"muted" | "gentle" | "callAmbience"} name
 */
function flip(stay, name) {
  togglePreference(name);
  stay.redraw();
}

/**
 * Only for a game that can frighten, and says what it would leave out.
 *
 * @param {Stay} stay
 */
export function gentleSwitch(stay) {
  if (!has("game.gentle")) return null;
  const besideScreen = !page.screen && stay.seat.presence?.screens;
  const hint = [t("game.gentle"), besideScreen && t("menu.gentle.screen")].filter(Boolean).join(" ");
  return toggle("gentle", t("menu.gentle"), hint, preferences.gentle, () => flip(stay, "gentle"));
}

/** On a call, a game's ambience would reach the others through each microphone. @param {Stay} stay */
function ambienceSwitch(stay) {
  if (stay.seat.room.gathering !== "call" || !has("game.ambience")) return null;
  const respond = () => flip(stay, "callAmbience");
  return toggle("ambience", t("menu.ambience"), t("game.ambience"), preferences.callAmbience, respond);
}

/** @param {Stay} stay */
function settings(stay) {
  // The promise never settles, so the button stays busy until the new page takes over.
  const speak = (/** @type {string} */ tag) => new Promise(() => location.replace(`?lang=${tag}`));
  return h(
    "div",
    { class: "menu-settings" },
    toggle("sound", t("menu.sound"), null, !preferences.muted, () => flip(stay, "muted")),
    ambienceSwitch(stay),
    gentleSwitch(stay),
    segments("language", t("language.label"), languageNames(), language, speak),
    h("p", { class: "hint" }, t("language.note")),
  );
}

/** @returns {[string, Node][]} */
function languageNames() {
  return Object.entries(page.languages).map(([tag, name]) => [tag, h("span", { lang: tag }, name)]);
}

/** @param {Stay} stay */
async function leave(stay) {
  const inGame = stay.seat.me && stay.seat.room.phase === "playing";
  const text = t(inGame ? "menu.leave_game" : "menu.leave_lobby");
  if (await confirmSheet(t("menu.leave"), text, t("menu.leave_yes"))) await stay.leave();
}
