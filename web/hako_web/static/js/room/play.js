/** Hands the page to the game: turns the room into the `Table` and `Frame` of game.d.ts. */

import { h } from "../kit/dom.js";
import { fill, lodge } from "../kit/fill.js";
import { t } from "../kit/i18n.js";
import { visits } from "../memory.js";
import { isGames } from "../net/protocol.js";
import { page } from "../page.js";
import { isAudible, preferences } from "../preferences.js";
import { historyOf } from "../replay/recording.js";
import { speaker } from "../speaker.js";
import { sentence } from "../verbatim.js";
import { joinAddress, roomCode, roomQr } from "./invitation.js";
import { openMenu } from "./menu.js";
import { isAway, nameOf, namesOf } from "./names.js";
import { replayLink, scoreAtTheEnding } from "./score.js";
import { TurnClock } from "./turn-clock.js";
import { openVote, voteButton } from "./votes.js";
import { actionButton, startLabel } from "./widgets.js";

/**
 * @import { Frame, Kinds, Table, Typed } from "../game.js"
 * @import { Seat } from "../net/seat.js"
 * @import { Stay } from "./stay.js"
 */

/**
 * @param {HTMLElement} root
 * @param {Stay} stay
 * @returns {import("./stay.js").Display}
 */
export function showGame(root, stay) {
  const board = h("div", { class: "game-root", tabindex: -1, "data-home": true });
  const ending = h("div", { class: "end-actions button-row" });
  const score = h("div", { class: "score" });
  const sign = signpost();
  const aside = page.screen ? h("aside", { class: "stage-side" }, sign) : null;
  const invitation = () => {
    aside?.remove();
    return sign;
  };
  const clock = new TurnClock(stay);
  root.append(clock.element, h("div", { class: ["stage", page.screen && "television"] }, board, aside));
  board.focus({ preventScroll: true });
  const screen = stay.game.mount(board, tableOf(stay, ending, invitation));
  return {
    draw(events) {
      const over = stay.seat.room.phase === "over";
      fill(score, over && scoreAtTheEnding(stay));
      fill(ending, over && [...endActions(stay), lodge("score-place", score)]);
      clock.draw();
      screen.update(frameOf(stay.seat, events));
    },
    close() {
      clock.stop();
      screen.unmount?.();
    },
  };
}

function signpost() {
  return h("div", { class: "signpost" }, roomQr(), roomCode(), joinAddress());
}

/** The host's tap reopens the lobby, and anybody else's is a vote for that. @param {Stay} stay */
function endActions({ seat, seats, leader }) {
  const keen = openVote(seat, "rematch")?.agreed;
  const hint = keen
    ? sentence("end.keen", { who: namesOf(seat, keen) })
    : !leader.hosts && sentence("end.waiting", { name: nameOf(seat, seat.room.host) });
  const voted = seats.some((seat) => seat.offered({ type: "withdraw", motion: "rematch" }));
  return [
    hint && h("p", { class: "hint" }, hint),
    actionButton(seats, { type: "rematch" }, startLabel(t("end.rematch")), { class: "button primary" }) ??
      voteButton(seats, "rematch", null, t("end.rematch")),
    voted && actionButton(seats, { type: "agree", motion: "take_over" }, t("host.take_over")),
    !page.screen && replayLink(seat.room.game_number, seat.room.players, t("end.replay")),
  ];
}

/**
 * @param {Seat} seat
 * @param {Typed[]} events
 * @returns {Frame<Kinds>}
 */
function frameOf(seat, events) {
  const { view, room, shown, pending } = seat;
  const seatOf = (/** @type {string} */ player) => room.players.findIndex(({ id }) => id === player);
  return {
    seat: seat.me?.seat ?? null,
    role: view.role ?? "spectator",
    view: view.game,
    legal: shown.legal.filter(isGames),
    controls: shown.controls.filter(isGames),
    events,
    history: seat.history,
    missed: seat.missed,
    wait: room.waiting && { seats: room.waiting.players.map(seatOf), side: room.waiting.side },
    outcome: view.outcome,
    options: room.options,
    paused: room.paused_by !== null,
    pending: pending && isGames(pending) ? pending : null,
  };
}

/**
 * @param {Stay} stay
 * @param {HTMLElement} ending
 * @param {() => HTMLElement} invitation
 * @returns {Table<Kinds>}
 */
function tableOf(stay, ending, invitation) {
  const { game_number } = stay.seat.room;
  const inThisGame = (/** @type {Seat} */ seat) =>
    seat.ready && seat.me && seat.view.game && seat.room.game_number === game_number;
  return {
    mode: page.screen ? "screen" : stay.seat.me ? "player" : "spectator",
    id: `${page.code} ${game_number} ${stay.seat.me?.seat ?? "watching"}`,
    guide: (game_number === 1 && visits()[page.code]?.guide) || null,
    preferences,
    get gathering() {
      return stay.voice.call ? "call" : stay.seat.room.gathering;
    },
    get audible() {
      return isAudible(stay.seat);
    },
    get audio() {
      return speaker();
    },
    get players() {
      return stay.seat.room.players.map((player, seat) => ({
        seat,
        name: player.name,
        bot: player.bot !== null,
        away: isAway(stay.seat, player),
      }));
    },
    get local() {
      return stay.seats.filter(inThisGame).map((seat) => ({ frame: frameOf(seat, []), act: seat.act }));
    },
    get clock() {
      const { clock, room } = stay.seat;
      return clock?.number === room.timer?.number ? clock : null;
    },
    get endedAt() {
      const { ended } = visits()[page.code] ?? {};
      return ended?.game === game_number ? ended.at : null;
    },
    get unread() {
      return stay.chat.unread;
    },
    name: (seat) => stay.seat.room.players[seat]?.name ?? "",
    act: (action, extra) => stay.seat.act(action, extra),
    say: (remark) => stay.seat.tell({ type: "say", remark }),
    openChat: stay.chat.exists ? stay.chat.toggle : null,
    openMenu: () => openMenu(stay),
    historyOf: (seat) => historyOf(game_number, seat),
    invitation,
    endActions: () => ending,
  };
}
