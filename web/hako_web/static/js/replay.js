/** A finished game, step by step and from any seat. The game's own screen draws it. */

import { h } from "./kit/dom.js";
import { fill } from "./kit/fill.js";
import { t } from "./kit/i18n.js";
import { icon } from "./kit/icons.js";
import { toast } from "./kit/notices.js";
import { openSheet } from "./kit/sheet.js";
import { refusalOf } from "./net/api.js";
import { placeNotices } from "./notice-place.js";
import { loadGame, loadMessages, page } from "./page.js";
import { preferences } from "./preferences.js";
import { historyOf, Recording } from "./replay/recording.js";
import { showDeadEnd } from "./room/door.js";
import { linkField } from "./room/invitation.js";
import { openRules } from "./room/rules.js";
import { settings } from "./room/settings.js";
import { button } from "./room/widgets.js";
import { speaker } from "./speaker.js";

/** @import { GameModule, Kinds, Screen } from "./game.js" */

const STEP_MS = 1400;
/** Safari throws if the address changes as often as a slider does. */
const ADDRESS_MS = 350;

/**
 * The moment that an address names. A seat that the game did not have gives what everybody saw.
 * @param {string} address
 */
async function addressedMoment(address) {
  const moment = new URLSearchParams(new URL(address).hash.slice(1));
  const recording = await Recording.load(page.number, moment.get("seat")).catch(async (error) => {
    if (!["no_player", "malformed"].includes(refusalOf(error).code)) throw error;
    const seenByAll = await Recording.load(page.number, null);
    toast(t("replay.no_seat"), { kind: "error" });
    return seenByAll;
  });
  return { recording, step: Number.parseInt(moment.get("step") ?? "", 10) || 0 };
}

class Player {
  #game;
  #recording;
  /** @type {Screen<Kinds> | null} */
  #screen = null;
  #step = 0;
  #timer = 0;
  #addressTimer = 0;
  #board = h("div", { class: "game-root" });
  #play = button("play", null, () => (this.#timer ? this.#pause() : this.#resume()), {
    class: "button primary",
  });
  #slider = h("input", { type: "range", "aria-label": t("replay.position"), oninput: () => this.#scrub() });
  #seats = h("select", { "aria-label": t("replay.seat"), onchange: () => this.#changeSeat() });

  /**
   * @param {HTMLElement} app
   * @param {GameModule<Kinds>} game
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
        h("option", { value: seat, translate: "no" }, t("replay.as", { name })),
      ),
    );
    const tool = (/** @type {string} */ label) => ({ class: "icon-button", "aria-label": label });
    const stepper = (/** @type {string} */ label) => ({ ...tool(label), "data-repeats": true });
    const bar = h(
      "section",
      { class: "replay-bar", "aria-label": t("replay.title") },
      button("back", icon("back"), () => this.#nudge(-1), stepper(t("replay.back"))),
      this.#play,
      button("forward", icon("forward"), () => this.#nudge(1), stepper(t("replay.forward"))),
      this.#slider,
      this.#seats,
      button("share", icon("link"), () => this.#share(), tool(t("replay.share"))),
    );
    app.replaceChildren(h("div", { class: "stage replay" }, this.#board, bar));
    this.#pause();
    this.#turnTo(recording, step);
    // Not `location`, which `#show`'s timer may have overwritten before the event comes.
    addEventListener("hashchange", ({ newURL }) => this.#followAddress(newURL));
  }

  get #fragment() {
    return `#${new URLSearchParams({ seat: this.#seats.value, step: String(this.#step) })}`;
  }

  /**
   * @param {Recording} recording
   * @param {number} step
   */
  #turnTo(recording, step) {
    this.#recording = recording;
    this.#seats.value = String(recording.seat ?? "");
    this.#mount();
    this.#show(step);
  }

  /** @param {string} address */
  async #followAddress(address) {
    this.#pause();
    clearTimeout(this.#addressTimer);
    try {
      const { recording, step } = await addressedMoment(address);
      this.#turnTo(recording, step);
    } catch (error) {
      toast(refusalOf(error).message, { kind: "error" });
    }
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
      get audible() {
        return !preferences.muted;
      },
      get audio() {
        return speaker();
      },
      id: null,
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
    clearTimeout(this.#addressTimer);
    const address = `/r/${page.code}/games/${page.number}${this.#fragment}`;
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_MS);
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
      if (wanted === this.#seats.value) this.#turnTo(recording, this.#step);
    } catch (error) {
      this.#seats.value = String(this.#recording.seat ?? "");
      toast(refusalOf(error).message, { kind: "error" });
    }
  }

  #openMenu() {
    this.#pause();
    const redraw = () => {
      sheet.fill(...content());
      this.#show(this.#step);
    };
    const content = () => [
      h(
        "div",
        { class: "menu-grid" },
        h("a", { class: "button", href: `/r/${page.code}` }, t("replay.room")),
        h("a", { class: "button", href: `/games/${page.game}` }, t("replay.own_game")),
        button("rules", [icon("book"), t("rules.title")], () => openRules(this.#recording.values)),
      ),
      settings({ redraw }),
    ];
    const sheet = openSheet(t("menu.title"), ...content());
  }

  #share() {
    this.#pause();
    const url = `${page.joinUrl}/games/${page.number}${this.#fragment}`;
    openSheet(t("replay.share"), h("p", {}, t("replay.share_hint")), linkField(url, t("replay.share")));
  }
}

async function main() {
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  const [game] = await Promise.all([loadGame(), loadMessages()]);
  document.title = `${t("replay.title")} · ${document.title}`;
  try {
    const { recording, step } = await addressedMoment(location.href);
    new Player(app, game, recording, step);
  } catch (error) {
    showDeadEnd(app, refusalOf(error));
  }
}

placeNotices();
main();
