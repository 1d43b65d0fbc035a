/** The room before a game: who is coming, how to join, and what will be played. */

import { h } from "../kit/dom.js";
import { fill } from "../kit/fill.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { betweenPresses } from "../kit/press.js";
import { openSheet } from "../kit/sheet.js";
import { enter } from "../net/api.js";
import { page } from "../page.js";
import { sentence } from "../verbatim.js";
import { nameForm } from "./door.js";
import { invitation } from "./invitation.js";
import { openMenu } from "./menu.js";
import { nameOf } from "./names.js";
import { gathering, options } from "./options.js";
import { peopleList } from "./people.js";
import { presets } from "./presets.js";
import { takingTurns } from "./rotation.js";
import { openRules } from "./rules.js";
import { scoreInTheLobby } from "./score.js";
import { gentleSwitch, surroundingsOf } from "./settings.js";
import { ownValues, valuesButton } from "./values.js";
import { actionButton, button, latestRequest, startLabel, toggle } from "./widgets.js";

const MOST_OPTIONS_IN_SIGHT = 2;

/**
 * @typedef {import("./stay.js").Stay} Stay
 * @typedef {import("../net/seat.js").Seat} Seat
 * @typedef {import("../net/server.js").LobbyView} Lobby
 */

/**
 * @param {HTMLElement} root
 * @param {Stay} stay
 * @returns {import("./stay.js").Display}
 */
export function showLobby(root, stay) {
  const title = h("h1", { tabindex: -1, "data-notices": !page.screen }, t("game.title"));
  const tools = h("div", { class: "tools" });
  const count = h("span", { class: "hint" });
  const people = h("div");
  const seating = h("div", { class: "stack" });
  const settings = h("div", { class: "stack" });
  const choices = h("div", { class: "stack" });
  const more = h("details", {}, h("summary", {}, t("lobby.options")), choices);
  const box = h("div", { class: "stack lobby-box" });
  const score = h("div", { class: "score" });
  const start = h("div", { class: "lobby-start", tabindex: -1, "data-home": true });
  const inviting = stay.leader.hosts && stay.seat.room.game_number === 0;
  const cards = [
    card("invite", t("invite.title"), invitation()),
    card("people", [t("people.title"), " ", count], people, seating),
  ];
  if (!inviting && !page.screen) cards.reverse();
  const choosing = card("settings", t("lobby.settings"), settings, more);
  if (!page.screen) more.after(box);
  const leads = !page.screen && Object.keys(stay.seat.room.lobby?.presets ?? {}).length > 0;
  const screen = root.appendChild(
    h(
      "div",
      { class: ["shell lobby", page.screen && "television", inviting && "inviting"] },
      h("div", { class: "lobby-head" }, title, tools),
      h("div", { class: "lobby-art" }, h("img", { src: page.cover, alt: "" })),
      stay.seat.room.night && card("score", t("score.title"), score),
      leads ? [choosing, ...cards] : [...cards, choosing],
      page.screen && box,
      start,
    ),
  );
  title.focus({ preventScroll: true });

  return {
    draw: betweenPresses(screen, () => {
      const { leader } = stay;
      const { lobby, players } = leader.room;
      if (!lobby) return;
      fill(tools, toolButtons(stay));
      fill(count, t("lobby.count", { seated: players.length, most: lobby.max_players }));
      fill(people, peopleList(stay));
      fill(
        seating,
        takingTurns(stay),
        additions(stay, lobby),
        volunteering(stay.seat, lobby),
        !page.screen && gathering(leader),
        leader.room.gathering !== "same_room" && stay.voice.entrance(),
        !page.screen && gentleSwitch(surroundingsOf(stay)),
      );
      // A long list of buttons would bury the way to start, so it is folded away.
      const folded = Object.keys(lobby.choices).length > MOST_OPTIONS_IN_SIGHT;
      more.hidden = !folded || page.screen;
      const details = [...options(leader, lobby), valuesButton(leader, lobby)];
      fill(settings, presets(leader, lobby), !folded && details);
      fill(box, ownValues(leader, lobby));
      fill(choices, folded && details);
      fill(score, scoreInTheLobby(stay));
      fill(start, starter(stay, lobby));
    }),
  };
}

/**
 * @param {string} name
 * @param {import("../kit/dom.js").Child} title
 * @param {Node[]} children
 */
function card(name, title, ...children) {
  return h("section", { class: `card stack lobby-${name}` }, h("h2", {}, title), children);
}

/** @param {Stay} stay */
function toolButtons(stay) {
  const { unread } = stay.chat;
  const named = (/** @type {string} */ label) => ({
    class: "icon-button",
    "aria-label": label,
    title: label,
  });
  const badge = unread > 0 && h("span", { class: "badge" }, unread);
  const chatLabel = unread > 0 ? t("chat.unread", { count: unread }) : t("chat.title");
  return [
    button("rules", icon("book"), () => openRules(stay.seat.room.values), named(t("rules.title"))),
    stay.chat.exists &&
      !page.screen &&
      button("chat", [icon("chat"), badge], stay.chat.toggle, named(chatLabel)),
    button("menu", icon("menu"), () => openMenu(stay), named(t("menu.title"))),
  ];
}

/**
 * @param {Stay} stay
 * @param {Lobby} lobby
 */
function additions(stay, lobby) {
  const { leader, game } = stay;
  const hasRoom = leader.view.you && (leader.room.rotation || leader.room.players.length < lobby.max_players);
  const buttons = [
    actionButton([leader], { type: "add_seat" }, [icon("plus"), t("lobby.add_seat")]),
    leader.offered({ type: "add_bot" }) &&
      leader.room.players.length >= lobby.min_players &&
      button("add bot", [icon("bot"), t("lobby.add_bot")], () => openBots(stay, lobby)),
    hasRoom &&
      game.sharesDevice &&
      button("share", [icon("plus"), t("lobby.share")], () => openCompanion(stay)),
  ];
  return buttons.some(Boolean) && h("div", { class: "button-row" }, buttons);
}

/**
 * @param {Stay} stay
 * @param {Lobby} lobby
 */
function openBots({ leader }, lobby) {
  /** @param {string} level */
  const add = (level) => {
    sheet.close();
    leader.request(leader.offered({ type: "add_bot", level }) ?? { type: "add_bot" });
  };
  const sheet = openSheet(
    t("lobby.add_bot"),
    h("p", { class: "hint" }, t("lobby.bot_hint")),
    [...lobby.bot_levels]
      .sort((one, other) => Number(one === "random") - Number(other === "random"))
      .map((level) => {
        const usual = level === page.usualBots;
        return button(level, t(`bot.${level}`), () => add(level), { class: ["button", usual && "primary"] });
      }),
  );
}

/** @param {Stay} stay */
function openCompanion(stay) {
  const form = nameForm("", t("door.join"), async (name) => {
    await enter(page, "watchers", { name });
    stay.seatNewcomers();
    sheet.close();
  });
  const sheet = openSheet(t("lobby.share"), h("p", { class: "hint" }, t("lobby.share_hint")), form.element);
}

/**
 * @param {Seat} seat
 * @param {Lobby} lobby
 */
function volunteering(seat, { lead_role, suggested }) {
  if (!lead_role || !seat.me) return null;
  const player = seat.me.id;
  const wanted = latestRequest(seat, { type: "volunteer", player })?.wanted ?? seat.me.volunteer;
  const flip = () => seat.request({ type: "volunteer", player, wanted: !wanted });
  const hint = t(suggested === player && wanted ? "lobby.suggested" : "lobby.by_lot");
  return toggle("volunteer", t("game.volunteer"), hint, wanted, flip);
}

/**
 * @param {Stay} stay
 * @param {Lobby} lobby
 */
function starter(stay, lobby) {
  const seat = stay.leader;
  const lacking = lobby.min_players - seat.room.players.length;
  const start = actionButton([seat], { type: "start" }, startLabel(t("lobby.start")), {
    class: "button primary",
  });
  if (start) return start;
  if (lacking > 0) {
    const fillUp = seat.hosts && button("fill up", t("lobby.add_bot"), () => openBots(stay, lobby));
    const text = t("lobby.lacking", { count: lacking });
    return h("div", { class: "lobby-lacking" }, h("p", {}, text), fillUp);
  }
  const { view, room, me } = stay.seat;
  if (!me && view.you) {
    const asked = lobby.bigger_table && !(room.rotation && room.game_number > 0);
    const inTurn = room.sitting_out.includes(view.you) || (room.rotation && !asked);
    return h("p", {}, t(inTurn ? "rotation.watching" : asked ? "lobby.seat_asked" : "lobby.no_seat"));
  }
  return h("p", {}, sentence("lobby.waiting", { name: nameOf(seat, seat.room.host) }));
}
