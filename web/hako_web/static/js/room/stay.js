/** The time that this device spends in a room: its seats, and whichever screen the room's phase calls for. */

import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { closeSheets, openSheet } from "../kit/sheet.js";
import { forgetToken, noteVisit, remember, tokensFor } from "../memory.js";
import { Refusal } from "../net/api.js";
import { isGames, isRooms } from "../net/protocol.js";
import { Seat } from "../net/seat.js";
import { page } from "../page.js";
import { Attention } from "./attention.js";
import { Banners } from "./banners.js";
import { Chat } from "./chat.js";
import { showLobby } from "./lobby.js";
import { tellNews } from "./news.js";
import { showGame } from "./play.js";
import { Voice } from "./voice.js";

/**
 * @import { GameModule, Kinds, Typed } from "../game.js"
 * @import { Child } from "../kit/dom.js"
 * @import { RoomEvent } from "../net/server.js"
 *
 * @typedef {{draw: (events: Typed[]) => void, close?: () => void}} Display
 */

/** @param {Refusal} why */
export function isAboutToken(why) {
  return why.code === "removed" || why.code === "bad_token";
}

/**
 * Whether the table has just given this seat to a claimant without its owner's word. The door offers it back.
 *
 * @param {unknown[]} events
 * @param {Seat} seat
 */
function givesAway(events, seat) {
  const news = events.filter(isRooms);
  return (
    news.some((event) => event.type === "claim_settled" && event.granted && event.player === seat.view.you) &&
    !news.some((event) => event.type === "motion_agreed" && event.by === seat.view.you)
  );
}

export class Stay {
  /** @type {Seat[]} */
  seats = [];
  chat = new Chat(this);
  voice = new Voice(this);

  /** Whether the player asked to go, and so needs no explanation. */
  #leaving = false;
  #over = false;
  #listening = new AbortController();
  #root = h("div", { class: "scene" }, h("p", { class: "loading", role: "status" }, t("common.loading")));
  #banners = new Banners(this);
  #attention = new Attention();
  /** @type {Display | null} */
  #display = null;
  #displayKey = "";
  /** @type {Set<(events: RoomEvent[]) => void>} */
  #sheets = new Set();
  /** @type {unknown[] | null} The events for the next drawing, once one is due. */
  #due = null;
  /** @type {(why: Refusal | null) => void} */
  #end = () => {};

  /**
   * @param {HTMLElement} app
   * @param {GameModule<Kinds>} game
   */
  constructor(app, game) {
    this.game = game;
    /** @type {Promise<Refusal | null>} */
    this.ended = new Promise((resolve) => {
      this.#end = resolve;
    });
    app.replaceChildren(
      this.voice.element,
      this.#banners.element,
      h("div", { class: "with-chat" }, this.#root, this.chat.element),
    );
    if (page.screen) this.#sit(null);
    else this.seatNewcomers();
    const listening = { signal: this.#listening.signal };
    // The first tap on a shared screen, wherever it falls, turns its sound on.
    if (page.screen)
      for (const type of ["click", "keydown"]) addEventListener(type, () => this.redraw(), listening);
    // The home page's link back counts from the last visit.
    const noteTime = () => noteVisit(page.code, { game: page.game });
    document.addEventListener("visibilitychange", noteTime, listening);
    noteTime();
  }

  /** The seat whose view is drawn: the first, unless that person sits out while another here plays. */
  get seat() {
    const first = /** @type {Seat} */ (this.seats[0]);
    return (first.ready && this.seats.find((seat) => seat.ready && seat.me)) || first;
  }

  /** The seat at this device that may do the most to the room. */
  get leader() {
    return this.seats.find(({ hosts }) => hosts) ?? this.seat;
  }

  /**
   * That person's seat, if they are at this device.
   *
   * @param {string | null} id
   */
  seatOf(id) {
    return this.seats.find(({ ready, shown }) => ready && id !== null && shown.view.you === id);
  }

  /**
   * Whether that person has this device to themselves, and so is the page's "you".
   *
   * @param {string | null} id
   */
  isAlone(id) {
    return this.seats.length === 1 && this.seatOf(id) !== undefined;
  }

  seatNewcomers() {
    for (const token of tokensFor(page.code)) {
      if (!this.seats.some((seat) => seat.token === token)) this.#sit(token);
    }
  }

  /**
   * Draws once the present task is over, and so never from inside a game's own `update`.
   *
   * @param {unknown[]} [events]
   */
  redraw = (events = []) => {
    if (!this.#due) queueMicrotask(() => this.#draw());
    this.#due = [...(this.#due ?? []), ...events];
  };

  /**
   * Opens a sheet that follows the room.
   *
   * @param {string} title
   * @param {(events: RoomEvent[]) => Child[]} content
   */
  openLiveSheet(title, content) {
    const sheet = openSheet(title, ...content([]));
    const draw = (/** @type {RoomEvent[]} */ events = []) => sheet.fill(...content(events));
    this.#sheets.add(draw);
    sheet.closed.then(() => this.#sheets.delete(draw));
    return { ...sheet, draw };
  }

  /**
   * @param {Seat[]} seats
   * @param {"leave_room" | "leave_device"} [way] A seat that is open on no other device leaves the room.
   */
  async leave(seats, way = "leave_room") {
    this.#leaving = true;
    const left = seats.map(async (seat) => {
      if (!(await seat.request(seat.offered({ type: way }) ?? { type: "leave_room" }))) return;
      seat.close();
      this.#lose(seat, new Refusal("removed"));
    });
    await Promise.all(left);
    this.#leaving = false;
  }

  /** @param {string | null} token */
  #sit(token) {
    /** @type {Seat} */
    const seat = new Seat(page.code, token, {
      changed: (events = []) => {
        if (token && givesAway(events, seat)) noteVisit(page.code, { givenAway: token });
        this.redraw(seat === this.seat ? events : []);
      },
      chatted: (channel, lines) => seat === this.seat && this.chat.heard(channel, lines),
      called: (frame) => seat === this.voice.call?.seat && this.voice.call.hear(frame),
      refused: (why) => this.#lose(seat, why),
    });
    this.seats.push(seat);
  }

  /**
   * @param {Seat} seat
   * @param {Refusal} why
   */
  #lose(seat, why) {
    if (seat.token && (isAboutToken(why) || why.code === "no_room")) forgetToken(page.code, seat.token);
    const others = this.seats.filter((other) => other !== seat);
    if (others.length > 0) {
      this.seats = others;
      return this.redraw();
    }
    // The last seat stays in place, because the game may read its table while it winds down.
    if (this.#over) return;
    this.#over = true;
    this.#listening.abort();
    closeSheets();
    this.#display?.close?.();
    this.#attention.close();
    this.voice.close();
    this.#end(this.#leaving ? null : why);
  }

  #draw() {
    const events = this.#due ?? [];
    this.#due = null;
    if (this.#over) return;
    this.#dropRepeatedSeats();
    this.#banners.draw();
    if (!this.seat.ready) return;
    this.voice.follow();
    this.#chooseDisplay();
    const news = events.filter(isRooms);
    tellNews(this, news);
    this.#attention.follow(this.seats, news);
    this.chat.draw();
    for (const draw of this.#sheets) draw(news);
    this.#display?.draw(events.filter(isGames));
  }

  /** A browser that opens its own private link has two tokens for one seat. */
  #dropRepeatedSeats() {
    for (const seat of this.seats) {
      if (!seat.ready || !seat.token || this.seatOf(seat.view.you) === seat) continue;
      seat.close();
      this.#lose(seat, new Refusal("removed"));
    }
  }

  #chooseDisplay() {
    const { phase, game_number } = this.seat.room;
    const key = phase === "lobby" ? phase : `${game_number} ${this.seat.me?.seat}`;
    if (phase === "over" && this.#root.dataset.phase !== phase) {
      if (this.#root.dataset.phase === "playing")
        noteVisit(page.code, { ended: { game: game_number, at: Date.now() } });
      remember(`played.${page.game}`, true);
    }
    this.#root.dataset.phase = phase;
    if (key === this.#displayKey) return;
    this.#displayKey = key;
    closeSheets();
    this.#display?.close?.();
    this.#root.replaceChildren();
    scrollTo(0, 0);
    this.#display = phase === "lobby" ? showLobby(this.#root, this) : showGame(this.#root, this);
  }
}
