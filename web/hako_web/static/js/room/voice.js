/** The way into the room's call. The call itself, in voice/, is loaded when somebody joins it. */

import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { toast } from "../kit/notices.js";
import { closeSheets } from "../kit/sheet.js";
import { noteVisit, visits } from "../memory.js";
import { page } from "../page.js";
import { sentence } from "../verbatim.js";
import { namesOf } from "./names.js";
import { button, latestRequest, toggle } from "./widgets.js";

/** A room that is opened again another day does not switch the microphone on. */
const REJOIN_MS = 3 * 60 * 60 * 1000;

export class Voice {
  /** The call's bar goes here. */
  element = h("div", { class: "voice", hidden: true });
  /** @type {import("../voice/call.js").Call | null} */
  call = null;
  #stay;
  #arrived = false;
  #loading = false;

  /** @param {import("./stay.js").Stay} stay */
  constructor(stay) {
    this.#stay = stay;
  }

  /** Whoever was in the call before a reload, or on another device, is in it again. */
  follow() {
    const { seat, seats, game } = this.#stay;
    // A shared device stays in the call while its people take turns to sit out.
    const speakers = game.sharesDevice ? seats : [seat];
    if (this.call && !speakers.includes(this.call.seat)) this.close();
    this.call?.follow();
    if (this.#arrived || !seat.presence) return;
    this.#arrived = true;
    const calledAt = visits()[page.code]?.calledAt;
    const recently = calledAt && Date.now() - calledAt < REJOIN_MS;
    if (this.#possible && (recently || seat.presence.calling.includes(seat.view.you ?? ""))) this.#join();
  }

  close() {
    this.call?.end();
  }

  /** For the lobby and the menu. */
  entrance() {
    const { seat, leader } = this.#stay;
    if (!page.voice) return null;
    const on = latestRequest(leader, { type: "set_voice" })?.on ?? leader.room.voice;
    const allow = () => leader.request({ type: "set_voice", on: !on });
    const parts = [
      leader.offered({ type: "set_voice" }) &&
        toggle("allow voice", t("voice.allow"), t("voice.allow.hint"), on, allow),
      this.#possible && !this.call && this.#invitation(seat),
    ];
    return parts.some(Boolean) && h("div", { class: "stack", "data-key": "voice" }, parts);
  }

  get #possible() {
    const { room, view } = this.#stay.seat;
    const present = [...room.players, ...room.watchers].some(({ id }) => id === view.you);
    return page.voice && room.voice && present;
  }

  /** @param {import("../net/seat.js").Seat} seat */
  #invitation(seat) {
    if (!("RTCPeerConnection" in window)) return h("p", { class: "hint" }, t("voice.unsupported"));
    const others = seat.presence?.calling.filter((id) => id !== seat.view.you) ?? [];
    const join = () => {
      closeSheets();
      return this.#join();
    };
    return [
      button("join call", [icon("microphone"), t(isSecureContext ? "voice.join" : "voice.listen")], join),
      h(
        "p",
        { class: "hint" },
        others.length > 0 && [sentence("voice.present", { who: namesOf(seat, others) }), " "],
        !isSecureContext && `${t("voice.microphone.insecure")} `,
        t("voice.address"),
      ),
    ];
  }

  async #join() {
    if (this.#loading || this.call) return;
    this.#loading = true;
    const loaded = await import("../voice/call.js").catch(() => null);
    this.#loading = false;
    if (!loaded) return toast(t("voice.not_loaded"), { kind: "error" });
    if (!this.element.isConnected) return;
    this.call = new loaded.Call(this.#stay, this.element, () => {
      this.call = null;
      noteVisit(page.code, { calledAt: 0 });
      this.#stay.redraw();
    });
    this.#stay.redraw();
  }
}
