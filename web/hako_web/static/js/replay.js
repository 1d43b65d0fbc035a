/** A finished game, step by step and from any seat. The game's own screen draws it. */

import { h } from "./kit/dom.js";
import { fill } from "./kit/fill.js";
import { t } from "./kit/i18n.js";
import { icon } from "./kit/icons.js";
import { toast } from "./kit/notices.js";
import { openSheet } from "./kit/sheet.js";
import { refusalOf } from "./net/api.js";
import { loadGame, loadMessages, page } from "./page.js";
import { preferences } from "./preferences.js";
import { historyOf, Recording } from "./replay/recording.js";
import { showDeadEnd } from "./room/door.js";
import { linkField } from "./room/invitation.js";
import { button } from "./room/widgets.js";

const STEP_MS = 1400;

class Player {
  #game;
  #recording;
  /** @type {import("./game.js").Screen | null} */
  #screen = null;
  #step = 0;
  #timer = 0;
  #board = h("div", { class: "game-root" });
  #play = button("play", null, () => (this.#timer ? this.#pause() : this.#resume()), {
    class: "button primary",
  });
  #slider = h("input", { type: "range", "aria-label": t("replay.position"), oninput: () => this.#scrub() });
  #seats = h("select", { "aria-label": t("replay.seat"), onchange: () => this.#changeSeat() });

  /**
   * @param {HTMLElement} app
   * @param {import("./game.js").GameModule} game
   * @param {Recording} recording
   * @param {number} step
   */
  constructor(app, game, recording, step) {
    this.#game = game;
    this.#recording = recording;
    this.#slider.max = String(recording.last);
    this.#seats.append(
      h("option", { value: "" }, t("replay.public")),
      ...recording.players.map(({ seat, name }) =>
        h("option", { value: seat, selected: seat === recording.seat }, t("replay.as", { name })),
      ),
    );
    const tool = (/** @type {string} */ label) => ({ class: "icon-button", "aria-label": label });
    const bar = h(
      "section",
      { class: "replay-bar", "aria-label": t("replay.title") },
      button("back", icon("back"), () => this.#nudge(-1), tool(t("replay.back"))),
      this.#play,
      button("forward", icon("forward"), () => this.#nudge(1), tool(t("replay.forward"))),
      this.#slider,
      this.#seats,
      button("share", icon("link"), () => this.#share(), tool(t("replay.share"))),
    );
    app.replaceChildren(h("div", { class: "stage replay" }, this.#board, bar));
    this.#pause();
    this.#mount();
    this.#show(step);
  }

  #mount() {
    this.#screen?.unmount?.();
    const board = h("div", { class: "game-root" });
    this.#board.replaceWith(board);
    this.#board = board;
    const { players } = this.#recording;
    const ending = h("a", { class: "button primary", href: `/games/${page.game}` }, t("replay.own_game"));
    this.#screen = this.#game.mount(board, {
      mode: "replay",
      gathering: null,
      audible: !preferences.muted,
      guide: null,
      players,
      name: (seat) => players[seat]?.name ?? "",
      act: async () => false,
      say: async () => false,
      local: [],
      clock: null,
      endedAt: null,
      preferences,
      unread: 0,
      openChat: null,
      openMenu: () => this.#openMenu(),
      historyOf: (seat) => historyOf(page.number, seat),
      invitation: () => h("div"),
      endActions: () => ending,
    });
  }

  /**
   * @param {number} step
   * @param {boolean} [live] Whether to animate what happened in it.
   */
  #show(step, live = false) {
    this.#step = Math.max(0, Math.min(step, this.#recording.last));
    this.#slider.value = String(this.#step);
    const position = { step: this.#step, steps: this.#recording.last };
    this.#slider.setAttribute("aria-valuetext", t("replay.step", position));
    this.#screen?.update(this.#recording.frame(this.#step, live));
    if (this.#step === this.#recording.last) this.#pause();
  }

  /** @param {1 | -1} direction */
  #advance(direction) {
    const next = this.#recording.nextObserved(this.#step, direction);
    this.#show(next, next > this.#step);
  }

  /** @param {1 | -1} direction */
  #nudge(direction) {
    this.#pause();
    this.#advance(direction);
  }

  #scrub() {
    this.#pause();
    this.#show(Number(this.#slider.value));
  }

  #resume() {
    if (this.#step === this.#recording.last) this.#show(0);
    this.#timer = setInterval(() => this.#advance(1), STEP_MS);
    fill(this.#play, icon("pause"));
    this.#play.setAttribute("aria-label", t("menu.pause"));
    this.#advance(1);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    fill(this.#play, icon("play"));
    this.#play.setAttribute("aria-label", t("replay.play"));
  }

  async #changeSeat() {
    const wanted = this.#seats.value;
    try {
      const recording = await Recording.load(page.number, wanted);
      if (wanted !== this.#seats.value) return;
      this.#recording = recording;
      this.#mount();
      this.#show(this.#step);
    } catch (error) {
      this.#seats.value = String(this.#recording.seat ?? "");
      toast(refusalOf(error).message, { kind: "error" });
    }
  }

  #openMenu() {
    this.#pause();
    openSheet(
      t("menu.title"),
      h("a", { class: "button", href: `/r/${page.code}` }, t("replay.room")),
      h("a", { class: "button", href: `/games/${page.game}` }, t("replay.own_game")),
    );
  }

  #share() {
    this.#pause();
    const moment = new URLSearchParams({ seat: this.#seats.value, step: String(this.#step) });
    const url = `${page.joinUrl}/games/${page.number}#${moment}`;
    openSheet(t("replay.share"), h("p", {}, t("replay.share_hint")), linkField(url, t("replay.share")));
  }
}

async function main() {
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  const moment = new URLSearchParams(location.hash.slice(1));
  const [game] = await Promise.all([loadGame(), loadMessages()]);
  document.title = `${t("replay.title")} · ${document.title}`;
  try {
    new Player(
      app,
      game,
      await Recording.load(page.number, moment.get("seat")),
      Math.trunc(Number(moment.get("step"))) || 0,
    );
  } catch (error) {
    showDeadEnd(app, refusalOf(error));
  }
}

main();
