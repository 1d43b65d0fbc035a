/**
 * This device's time in the call. Everything that can change who hears leads to `follow`, which routes all sound.
 *
 * @import { Error as Refused, Signal, Voice } from "../net/server.js"
 * @import { Stay } from "../room/stay.js"
 */

import { has, t } from "../kit/i18n.js";
import { toast } from "../kit/notices.js";
import { noteVisit, recall, remember, visits } from "../memory.js";
import { page } from "../page.js";
import { preferences } from "../preferences.js";
import { Audience, reachOf } from "./audience.js";
import { Bar } from "./bar.js";
import { Mesh } from "./mesh.js";
import { Sound } from "./sound.js";

const LIGHTS_MS = 150;
const ASK_AGAIN_MS = 3000;

export class Call {
  /** @type {Voice | null} Null while the server has not said who may hear. Nobody does then. */
  frame = null;
  whispering = false;
  ghostly = recall("ghostly", false);
  /** @type {Set<string>} The muted, which may include oneself. */
  muted = new Set(visits()[page.code]?.mutedInCall);
  /** @type {string[]} */
  speaking = [];
  audience = new Audience(() => this.follow());
  sound = new Sound(() => this.follow());
  mesh = new Mesh(this.sound, {
    signal: (to, data) => this.seat.sendForCall({ type: "signal", to, data }),
    changed: () => this.follow(),
  });
  /** False until the player has answered the browser's question about the microphone. */
  prepared = false;
  #asked = false;
  #lifetime = new AbortController();
  #lights = setInterval(() => this.#watchSpeakers(), LIGHTS_MS);
  #bar;
  #ended;

  /**
   * @param {Stay} stay
   * @param {HTMLElement} place
   * @param {() => void} ended
   */
  constructor(stay, place, ended) {
    this.seat = stay.seat;
    this.me = stay.seat.view.you ?? "";
    this.#ended = ended;
    this.#bar = new Bar(this, place);
    const listening = { capture: true, signal: this.#lifetime.signal };
    for (const type of ["click", "keydown"]) addEventListener(type, () => this.sound.wake(), listening);
    document.addEventListener("visibilitychange", () => this.#wake(), listening);
    addEventListener("pagehide", () => this.#remember(), listening);
    // A page that has the microphone is allowed more routes, so the links wait for it.
    Promise.all([this.sound.capture(), this.#bar.styled]).then(() => {
      this.prepared = true;
      this.follow();
    });
  }

  get others() {
    return this.frame?.members.filter((id) => id !== this.me) ?? [];
  }

  get speaks() {
    return this.sound.capturing && !this.muted.has(this.me);
  }

  /** Only where a whisper would leave somebody out. */
  get canWhisper() {
    const { side = [], heard_by = [] } = this.frame ?? {};
    return this.speaks && side.length > 0 && heard_by.some((id) => !side.includes(id));
  }

  /** A game with a gentle mode is one that frightens. */
  get canHaunt() {
    const leads = page.leadRole !== null && this.seat.view.role === page.leadRole;
    return leads && this.seat.room.phase === "playing" && has("game.gentle") && !preferences.gentle;
  }

  /** @param {Voice | Signal | Refused} frame */
  hear(frame) {
    if (frame.type === "signal") this.mesh.receive(frame.from, frame.data);
    else if (frame.type === "error") this.#refused(frame);
    else if (frame.state === "off" || frame.state === "moved") {
      // One that comes before this call's own request answers an earlier call's leaving.
      if (this.#asked) this.#dismiss(t(`voice.${frame.state}`));
    } else {
      this.frame = frame;
      this.mesh.follow(frame, this.me);
      this.#remember();
    }
    this.follow();
  }

  follow() {
    if (this.#lifetime.signal.aborted) return;
    if (!this.seat.connected) {
      this.#asked = false;
      this.frame = null;
      this.mesh.close();
    } else if (this.prepared && !this.#asked) {
      this.#asked = true;
      this.seat.sendForCall({ type: "voice", on: true });
    }
    this.whispering &&= this.canWhisper;
    this.#route();
    this.#bar.draw();
  }

  /** @param {boolean} on */
  whisper(on) {
    this.whispering = on;
    this.follow();
  }

  /** @param {string} id */
  toggleMute(id) {
    if (!this.muted.delete(id)) this.muted.add(id);
    this.#remember();
    this.follow();
  }

  toggleGhostly() {
    this.ghostly = !this.ghostly;
    remember("ghostly", this.ghostly);
    this.follow();
  }

  end() {
    this.seat.sendForCall({ type: "voice", on: false });
    this.#lifetime.abort();
    clearInterval(this.#lights);
    this.audience.set([]);
    this.mesh.close();
    this.sound.close();
    this.#bar.close();
    this.#ended();
  }

  /** In this order: the microphone, then the loudspeaker, and only then the word that both are set. */
  #route() {
    const { frame, audience, mesh } = this;
    const links = [...mesh.links];
    const played = links.filter(
      ([id, { state }]) => state === "connected" && frame?.hears.includes(id) && !this.muted.has(id),
    );
    const overheard = new Map(played.flatMap(([id, { note }]) => (note.circle ? [[id, note.circle]] : [])));
    const speaker = { id: this.me, whispering: this.whispering, pending: this.seat.pending?.type ?? "" };
    const { listeners, circle } = frame
      ? reachOf(frame, speaker, overheard)
      : { listeners: [], circle: null };
    if (audience.set(listeners) && this.speaks) this.sound.warn();
    for (const [id, link] of links) {
      const safe = link.keepsTo(circle?.includes(id) ? circle : null);
      const haunts = this.ghostly && this.canHaunt && !link.note.gentle && !frame?.side.includes(id);
      link.outlet.send(safe && this.speaks && audience.hearing.has(id) ? this.sound.voice(haunts) : null);
    }
    for (const [id, link] of links) {
      link.outlet.listen(played.some(([other]) => other === id));
      link.tell({ gentle: preferences.gentle, unreached: [...mesh.unreached] });
    }
  }

  /** A refused signal needs no answer: its link fails, says so, and is tried again. @param {Refused} refusal */
  #refused({ id, code }) {
    if (id !== "voice" || !this.#asked) return;
    if (code !== "rate_limited") return this.#dismiss(t("voice.off"));
    setTimeout(() => {
      this.#asked = this.frame !== null;
      this.follow();
    }, ASK_AGAIN_MS);
  }

  /** @param {string} why */
  #dismiss(why) {
    toast(why);
    this.end();
  }

  /** A locked phone may have taken the microphone away. */
  #wake() {
    this.whisper(false);
    this.#remember();
    if (document.hidden) return;
    this.sound.wake();
    if (this.sound.trouble === null || this.sound.trouble === "busy") this.sound.capture();
  }

  #remember() {
    noteVisit(page.code, { calledAt: Date.now(), mutedInCall: [...this.muted] });
  }

  #watchSpeakers() {
    const speaking = [...this.mesh.links].filter(([, link]) => link.outlet.speaking).map(([id]) => id);
    if (String(speaking) === String(this.speaking)) return;
    this.speaking = speaking;
    this.#bar.draw();
  }
}
