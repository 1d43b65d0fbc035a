/** The chat: a panel beside the game and never over it, with a tab for each channel that the seat may read. */

import { h } from "../kit/dom.js";
import { fill } from "../kit/fill.js";
import { restoreFocus } from "../kit/focus.js";
import { has, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { clearToasts, toast } from "../kit/notices.js";
import { isGames } from "../net/protocol.js";
import { fitAboveKeyboard, hasScreenKeyboard } from "./typing.js";
import { button, segments } from "./widgets.js";

const TABLE = "table";
const BOTS_HINT = "game.chat_bots";
const LONGEST_LINE = 2500;
const PREVIEW_LENGTH = 90;
const NEAR_THE_END_PX = 60;

/** @param {string} channel */
function titleOf(channel) {
  return t(`chat.channel.${channel.split(":")[0]}`);
}

/** @param {import("../net/seat.js").Seat} seat */
function whyClosed({ view }) {
  if (view.reasons.chat !== "silence") return t("chat.read_only");
  return t(has("game.chat_closed") ? "game.chat_closed" : "chat.closed");
}

export class Chat {
  #stay;
  #channel = TABLE;
  /** What the game asked of this seat when the chat was last drawn. */
  #asked = "";
  /** @type {Element | null} */
  #opener = null;
  /** @type {Map<string, number>} */
  #unread = new Map();
  /** @type {Map<string, string>} Kept apart, so that a secret half typed never lands at the table. */
  #drafts = new Map();
  /** @type {import("../net/server.js").Line[]} */
  #drawn = [];
  #tabs = h("div", { class: "chat-tabs" });
  #lines = h("div", { role: "log" });
  #unsent = h("div", { class: "hint" });
  #scroller = h(
    "div",
    { class: "chat-lines", tabindex: 0, role: "group", "aria-label": t("chat.title") },
    this.#lines,
    this.#unsent,
  );
  #closed = h("p", { class: "hint chat-closed", role: "status" });
  #input = h("input", { autocomplete: "off", enterkeyhint: "send" });
  #form = h(
    "form",
    { class: "field-row", onsubmit: (/** @type {Event} */ event) => this.#send(event) },
    this.#input,
    h("button", { class: "button primary", "aria-label": t("chat.send") }, icon("send")),
  );
  #taller = button("taller", icon("back"), () => this.#setTall(!this.element.classList.contains("tall")), {
    class: "icon-button chat-taller",
    "aria-label": t("chat.earlier"),
  });
  element = h(
    "section",
    {
      class: "chat",
      "aria-label": t("chat.title"),
      hidden: true,
      // The field keeps the focus, so the keyboard stays and no button moves from under the finger.
      onmousedown: (press) =>
        /** @type {Element} */ (press.target).closest("button") && press.preventDefault(),
      onkeydown: ({ key }) => key === "Escape" && this.#close(),
    },
    this.#tabs,
    this.#scroller,
    this.#taller,
    h("div", { class: "chat-entry" }, this.#form, this.#closed),
    button("close", icon("close"), () => this.#close(), {
      class: "icon-button chat-close",
      "aria-label": t("chat.close"),
    }),
  );

  /** @param {import("./stay.js").Stay} stay */
  constructor(stay) {
    this.#stay = stay;
    fitAboveKeyboard(this.#input);
  }

  get #isOpen() {
    return !this.element.hidden;
  }

  get #readable() {
    return this.#stay.seat.view.chats.read;
  }

  get exists() {
    return this.#readable.length > 0;
  }

  get unread() {
    return this.#readable.reduce((sum, channel) => sum + (this.#unread.get(channel) ?? 0), 0);
  }

  toggle = () => {
    if (this.#isOpen) return this.#close();
    clearToasts("info");
    this.#opener = document.activeElement;
    this.element.hidden = false;
    this.#turnTo(this.#readable.find((channel) => this.#unread.get(channel)) ?? this.#channel);
    this.#setTall(this.#stay.seat.room.phase === "lobby");
    (this.#form.hidden ? this.#scroller : this.#input).focus({ preventScroll: true });
  };

  /**
   * @param {string} channel
   * @param {import("../net/server.js").Line[]} lines
   */
  heard(channel, lines) {
    const others = lines.filter(({ player }) => player !== this.#stay.seat.view.you);
    this.#unread.set(channel, (this.#unread.get(channel) ?? 0) + others.length);
    const last = others.at(-1);
    // A private line is never shown unasked: somebody may be looking over a shoulder.
    if (!last || channel !== TABLE || (this.#isOpen && this.#channel === TABLE)) return;
    const letters = [...last.text];
    const text =
      letters.length > PREVIEW_LENGTH ? `${letters.slice(0, PREVIEW_LENGTH).join("")}…` : last.text;
    toast(t("chat.preview", { name: last.name, text }));
  }

  draw() {
    if (!this.#isOpen) return;
    this.#yieldToPrompt();
    if (!this.#readable.includes(this.#channel) && this.#channel !== TABLE) return this.#turnTo(TABLE);
    const { seat } = this.#stay;
    const scroller = this.#scroller;
    const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END_PX;
    const unsent = seat.unsentLines.filter(({ channel }) => channel === this.#channel);
    const lines = seat.chats.get(this.#channel) ?? [];
    this.#unread.delete(this.#channel);
    this.#drawTabs();
    this.#drawLines(lines);
    fill(
      this.#unsent,
      unsent.map(({ text }) => h("p", { class: "chat-line mine", dir: "auto" }, text)),
      lines.length + unsent.length === 0 && h("p", {}, t("chat.empty")),
      seat.room.players.some(({ bot }) => bot) && has(BOTS_HINT) && h("p", {}, t(BOTS_HINT)),
    );
    this.#form.hidden = !seat.view.chats.write.includes(this.#channel);
    fill(this.#closed, this.#form.hidden && whyClosed(seat));
    this.#input.placeholder = t("chat.write_to", { channel: titleOf(this.#channel) });
    this.#input.setAttribute("aria-label", this.#input.placeholder);
    if (atEnd) scroller.scrollTop = scroller.scrollHeight;
  }

  /** A new prompt's buttons lie under the keyboard. The line that was being typed stays in the field. */
  #yieldToPrompt() {
    const asked = this.#stay.seat.shown.legal
      .filter(isGames)
      .map(({ type }) => type)
      .join();
    if (asked && asked !== this.#asked && hasScreenKeyboard()) {
      this.#input.blur();
      this.#setTall(false);
    }
    this.#asked = asked;
  }

  /** @param {boolean} tall */
  #setTall(tall) {
    this.element.classList.toggle("tall", tall);
    this.#taller.setAttribute("aria-expanded", String(tall));
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }

  #close() {
    if (this.element.contains(document.activeElement))
      /** @type {HTMLElement} */ (document.activeElement).blur();
    this.element.hidden = true;
    restoreFocus(this.#opener);
  }

  #drawTabs() {
    /** @type {[string, import("../kit/dom.js").Child][]} */
    const tabs = this.#readable.map((channel) => {
      const count = this.#unread.get(channel) ?? 0;
      return [channel, [titleOf(channel), count > 0 && h("span", { class: "badge" }, count)]];
    });
    const turn = (/** @type {string} */ channel) => this.#turnTo(channel);
    fill(this.#tabs, tabs.length > 1 && segments("channel", t("chat.channels"), tabs, this.#channel, turn));
  }

  /**
   * Appends where it can, so that a screen reader reads only what is new.
   *
   * @param {import("../net/server.js").Line[]} lines
   */
  #drawLines(lines) {
    const continues = this.#drawn.every((line, i) => line === lines[i]);
    if (!continues) this.#lines.replaceChildren();
    for (const { player, name, text } of lines.slice(continues ? this.#drawn.length : 0)) {
      const mine = player === this.#stay.seat.view.you;
      const author = h("bdi", { class: "chat-name" }, name);
      this.#lines.append(
        h("p", { class: ["chat-line", mine && "mine"] }, author, " ", h("bdi", { translate: "yes" }, text)),
      );
    }
    this.#drawn = lines;
  }

  /** @param {string} channel */
  #turnTo(channel) {
    this.#drafts.set(this.#channel, this.#input.value);
    this.#input.value = this.#drafts.get(channel) ?? "";
    this.#channel = channel;
    this.draw();
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
    this.#stay.redraw();
  }

  /** @param {Event} event */
  async #send(event) {
    event.preventDefault();
    const channel = this.#channel;
    const text = this.#input.value.trim();
    if (!text) return;
    // A frame over the server's limit would be cut off, and resent for ever.
    if (text.length > LONGEST_LINE) return toast(t("error.bad_text"), { kind: "error" });
    this.#input.value = "";
    const answer = this.#stay.seat.tell({ type: "chat", channel, text });
    this.#turnTo(channel);
    if (await answer) return;
    if (channel === this.#channel) this.#input.value ||= text;
    else this.#drafts.set(channel, text);
  }
}
