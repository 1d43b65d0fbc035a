/**
 * Calls back a player who has looked away, and keeps the screen awake. It goes by whom everybody is waiting
 * for, which is public: a chime that followed `legal` would tell the sofa who has a secret choice.
 */

import { t } from "../kit/i18n.js";
import { clearToasts, toast } from "../kit/notices.js";
import { page } from "../page.js";
import { isAudible, preferences } from "../preferences.js";
import { awaitsTap, speaker } from "../speaker.js";
import { nameOf } from "./names.js";

const IDLE_MS = 20_000;
const CHIME_HZ = [660, 880];

/**
 * Whether it calls for a chime: a game begun out of sight, or a question that silence would answer.
 *
 * @param {import("../net/server.js").RoomEvent} event
 * @param {import("../net/seat.js").Seat[]} seats
 */
function isUrgent(event, seats) {
  if (event.type === "claim_made") return seats.some((seat) => seat.ready && seat.view.you === event.player);
  if (event.type === "motion_agreed") return event.motion === "take_over" && seats.some(({ hosts }) => hosts);
  return event.type === "game_opened" && document.hidden;
}

export class Attention {
  #title = document.title;
  /** What the player is told while they are waited for; otherwise empty. */
  #turn = "";
  #audible = false;
  #touchedAt = Date.now();
  /** @type {WakeLockSentinel | null} */
  #lock = null;
  #ended = new AbortController();

  constructor() {
    const listening = { signal: this.#ended.signal, capture: true };
    for (const type of ["click", "keydown"]) addEventListener(type, () => this.#touched(), listening);
    document.addEventListener("visibilitychange", () => document.hidden || this.#returned(), listening);
    this.#stayAwake();
  }

  /**
   * @param {import("../net/seat.js").Seat[]} seats
   * @param {import("../net/server.js").RoomEvent[]} events
   */
  follow(seats, events) {
    const [seat] = seats;
    if (!seat) return;
    const { waiting, timer, paused_by } = seat.room;
    const here = seats.filter(({ ready }) => ready).map(({ me }) => me && !me.bot && me.id);
    const awaited = !timer && !paused_by && Boolean(waiting?.players.some((id) => here.includes(id)));
    const lookedAway = document.hidden || seat.missed > 0 || Date.now() - this.#touchedAt > IDLE_MS;
    const turn = awaited ? t(waiting?.side ? "turn.your_side" : "turn.yours") : "";
    this.#audible = isAudible(seat);
    const nudge = events.find((event) => event.type === "nudged");
    if (awaited && nudge) this.#call(t("turn.nudged", { name: nameOf(seat, nudge.by) }));
    else if (awaited && !this.#turn && lookedAway) this.#call(turn);
    else if (events.some((event) => isUrgent(event, seats))) this.#chime();
    this.#turn = turn;
    document.title = `${awaited ? `● ${turn}` : page.code} · ${this.#title}`;
  }

  close() {
    this.#ended.abort();
    this.#lock?.release();
    document.title = this.#title;
  }

  /** @param {string} text */
  #call(text) {
    toast(text, { kind: "turn" });
    this.#chime();
  }

  #touched() {
    this.#touchedAt = Date.now();
    // The call has been heard, and it lies over the game's instruction.
    clearToasts("turn");
    this.#stayAwake();
  }

  #returned() {
    if (this.#turn) toast(this.#turn, { kind: "turn" });
    this.#stayAwake();
  }

  /** The lock needs HTTPS, ends whenever the page is hidden, and may be refused to save the battery. */
  async #stayAwake() {
    if (this.#lock?.released === false) return;
    this.#lock = (await navigator.wakeLock?.request("screen").catch(() => null)) ?? null;
  }

  #chime() {
    if (awaitsTap() || preferences.muted) return;
    if (!preferences.gentle) navigator.vibrate?.(80);
    const audio = this.#audible && speaker();
    if (!audio) return;
    CHIME_HZ.forEach((frequency, i) => {
      const at = audio.currentTime + i * 0.14;
      const tone = new OscillatorNode(audio, { frequency });
      const level = new GainNode(audio, { gain: 0 });
      level.gain.setTargetAtTime(0.15, at, 0.005).setTargetAtTime(0, at + 0.03, 0.12);
      tone.connect(level).connect(audio.destination);
      tone.start(at);
      tone.stop(at + 0.8);
    });
  }
}
