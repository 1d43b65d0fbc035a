/** The time that this device spends in a room: its seats, and whichever screen the room's phase calls for. */

import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { closeSheets, openSheet } from "../kit/sheet.js";
import { forgetToken, noteVisit, remember, tokensFor } from "../memory.js";
import { Refusal } from "../net/api.js";
import { Seat } from "../net/seat.js";
import { page } from "../page.js";
import { Attention } from "./attention.js";
import { Banners } from "./banners.js";
import { Chat } from "./chat.js";
import { showLobby } from "./lobby.js";
import { tellNews } from "./news.js";
import { replayAddress, showGame } from "./play.js";

/**
 * @typedef {import("../game.js").Tagged} Tagged
 * @typedef {{draw: (events: Tagged[]) => void, close?: () => void}} Display
 */

/** @param {Refusal} why */
export function isAboutToken(why) {
  return why.code === "removed" || why.code === "bad_token";
}

export class Stay {
  /** @type {Seat[]} */
  seats = [];
  chat = new Chat(this);

  /** Whether the player asked to go, and so needs no explanation. */
  #leaving = false;
  #over = false;
  #root = h("div", { class: "scene" }, h("p", { class: "loading", role: "status" }, t("common.loading")));
  #banners = new Banners(this);
  #attention = new Attention();
  /** @type {Display | null} */
  #display = null;
  #displayKey = "";
  /** @type {Set<() => void>} */
  #sheets = new Set();
  /** @type {Tagged[] | null} The events for the next drawing, once one is due. */
  #due = null;
  /** @type {(why: Refusal | null) => void} */
  #end = () => {};

  /**
   * @param {HTMLElement} app
   * @param {import("../game.js").GameModule} game
   */
  constructor(app, game) {
    this.game = game;
    /** @type {Promise<Refusal | null>} */
    this.ended = new Promise((resolve) => {
      this.#end = resolve;
    });
    app.replaceChildren(this.#banners.element, this.#root);
    if (page.screen) this.#sit(null);
    else this.seatNewcomers();
  }

  /** The seat whose view is drawn. */
  get seat() {
    return /** @type {Seat} */ (this.seats[0]);
  }

  /** The seat at this device that may do the most to the room. */
  get leader() {
    return this.seats.find(({ hosts }) => hosts) ?? this.seat;
  }

  seatNewcomers() {
    for (const token of tokensFor(page.code)) {
      if (!this.seats.some((seat) => seat.token === token)) this.#sit(token);
    }
  }

  /**
   * Draws once the present task is over, and so never from inside a game's own `update`.
   *
   * @param {Tagged[]} [events]
   */
  redraw = (events = []) => {
    if (!this.#due) queueMicrotask(() => this.#draw());
    this.#due = [...(this.#due ?? []), ...events];
  };

  /**
   * Opens a sheet that follows the room.
   *
   * @param {string} title
   * @param {() => import("../kit/dom.js").Child[]} content
   */
  openLiveSheet(title, content) {
    const sheet = openSheet(title, ...content());
    const draw = () => sheet.fill(...content());
    this.#sheets.add(draw);
    sheet.closed.then(() => this.#sheets.delete(draw));
    return sheet;
  }

  async leave() {
    this.#leaving = true;
    const left = this.seats.map(async (seat) => {
      if (!(await seat.request({ type: "leave_room" }))) return;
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
      changed: (events) => this.redraw(seat === this.seat ? events : []),
      chatted: (channel, lines) => seat === this.seat && this.chat.heard(channel, lines),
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
    closeSheets();
    this.#display?.close?.();
    this.#attention.close();
    this.#end(this.#leaving ? null : why);
  }

  #draw() {
    const events = this.#due ?? [];
    this.#due = null;
    if (this.#over) return;
    this.#banners.draw();
    if (!this.seat.ready) return;
    this.#chooseDisplay();
    tellNews(this.seat, events);
    this.#attention.follow(this.seats, events);
    this.chat.draw();
    for (const draw of this.#sheets) draw();
    this.#display?.draw(events);
  }

  #chooseDisplay() {
    const { phase, game_number } = this.seat.room;
    const key = phase === "lobby" ? phase : `${game_number} ${this.seat.me?.seat}`;
    if (phase === "over" && this.#root.dataset.phase !== phase) {
      noteVisit(page.code, { game: page.game, replay: replayAddress(this.seat.room) });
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
