/**
 * All that the screen is drawn from: the frame, the table, and what this player has touched but not yet sent.
 *
 * @import { Action, ActionOf, Child, Frame, Pattern, Phase, PhaseOf, Power, Remark, Table, View } from "./types.js"
 *
 * @typedef {object} Choice Forgotten when the prompt changes.
 * @property {string} [room]
 * @property {string} [shadow]
 * @property {string[]} [picked] Several of a kind: numbers of a code, shadows to swap.
 * @property {string} [card] The card selected in a row of cards.
 * @property {Pattern} [tool] What the actions being aimed share.
 * @property {number} [page]
 */

import { fill, h, openSheet, Prompt, t } from "../../../static/js/kit.js";
import { Autoplay } from "./autoplay.js";
import { roomOf } from "./parts/places.js";
import { Pencil } from "./pencil.js";
import { Plan } from "./plan.js";
import { Reveal } from "./stage/reveal.js";
import { suggestion } from "./suggestion.js";

const POINTING_MS = 6000;

export class Scene {
  /** @type {Choice} */
  choice = {};
  /** @type {Map<number, {place: string, aside: boolean}>} Where each seat is pointing. */
  pointing = new Map();
  /** @type {Set<string>} The notices and lessons that the player has dismissed. */
  dismissed = new Set();
  /** @type {{key: string, title: string, lines: string[], until?: number, yields?: boolean} | null} */
  news = null;
  /** @type {import("./stage/reveal.js").Playing | null} */
  revealing = null;
  reveal = new Reveal(this);
  /** Her side has covered its screen. */
  covered = false;
  prompt = new Prompt();
  autoplay = new Autoplay(this);

  /** @type {{refresh: () => void, close: () => void} | null} */
  #sheet = null;
  #question = "";
  #draw;

  /**
   * @param {Table} table
   * @param {Frame} frame
   * @param {() => void} draw
   */
  constructor(table, frame, draw) {
    this.table = table;
    this.frame = frame;
    this.pencil = new Pencil(table.id);
    this.plan = new Plan(this);
    this.#draw = draw;
  }

  /** @param {Frame} frame */
  show(frame) {
    this.frame = frame;
    this.plan.review();
    const { phase, turn, notes, her_side: side } = this.view;
    // Somebody who is only watching keeps their place in the house while others play.
    const question = this.asked
      ? JSON.stringify([phase, turn.seat, frame.legal, side?.step === "rearrange" && notes.marks])
      : "";
    if (question !== this.#question) this.choice = suggestion(this);
    this.#question = question;
    this.draw();
  }

  draw() {
    this.#draw();
    this.#sheet?.refresh();
  }

  /** @returns {View} */
  get view() {
    return this.frame.view;
  }

  /**
   * The phase, for a dock that is drawn in only one.
   *
   * @template {Phase["type"]} Type
   * @param {Type} type
   */
  phase(type) {
    if (this.view.phase.type !== type) throw new Error(`The phase is ${this.view.phase.type}, not ${type}`);
    return /** @type {PhaseOf<Type>} */ (this.view.phase);
  }

  /** What the active visitor has declared, while she may interrupt it. */
  get declared() {
    return this.view.phase.type === "interrupt_window" ? this.view.phase.intent : null;
  }

  /** The seat that sentences call "you". A television and a replay name everybody. */
  get you() {
    return this.table.mode === "player" ? this.view.seat : null;
  }

  get isGhost() {
    return this.view.seat === this.view.ghost;
  }

  /** The room that the player stands in, as a visitor. */
  get here() {
    return this.visitor(this.view.seat)?.room ?? "";
  }

  /** The flip cannot make a noise, so what it would open is on offer already. A guide teaches the flip instead. */
  get flipsForYou() {
    const flipping = this.frame.legal.some(({ type }) => type === "flip");
    return flipping && Boolean(this.view.own?.ahead?.quiet) && !this.table.guide;
  }

  get swift() {
    return this.view.rules.options.pace === "swift";
  }

  /** The room that the player hides in, as a ghost. */
  get lair() {
    const { her_side: side, seat } = this.view;
    return roomOf((seat !== null && side?.hidden[seat]) || "");
  }

  /** The player's Hakobito has been destroyed, so they only watch from her side. */
  get destroyed() {
    return this.visitor(this.view.seat)?.fate === "destroyed";
  }

  /** Whether the player has something to answer. A window of hers that she cannot use passes by itself. */
  get asked() {
    const { phase, window, rules } = this.view;
    const passing =
      phase.type === "interrupt_window" && rules.options.pace === "timed" && !window?.holders.length;
    return this.frame.legal.length > (passing ? 1 : 0);
  }

  /** The house is laid, she is hidden, and nobody has won yet. */
  get underWay() {
    return !["building", "drafting", "her_setup", "over"].includes(this.view.phase.type);
  }

  /** Whether this is a seat in a running game. */
  get plays() {
    return this.table.mode === "player" && !this.frame.outcome && !this.frame.paused;
  }

  /** Whether the player may make this kind of remark now. @param {keyof View["remarks"]} kind */
  may(kind) {
    return this.plays && this.view.remarks[kind] === "open";
  }

  /** @param {number | null} seat */
  visitor(seat) {
    return this.view.visitors.find((visitor) => visitor.seat === seat);
  }

  /** How many diaries must be found before a power works. @param {Power} power */
  lockOf(power) {
    return this.view.rules.powers[power]?.lock ?? 0;
  }

  /** @param {string} room */
  shadowsIn(room) {
    return Object.keys(this.view.table.shadows).filter((shadow) => roomOf(shadow) === room);
  }

  /**
   * The actions on offer that have all the pattern's fields. A field given as `undefined` must be absent.
   *
   * @param {Pattern} pattern
   */
  matching(pattern) {
    const wanted = Object.entries(pattern);
    return [...this.frame.legal, ...this.frame.controls, ...this.#ahead].filter((action) =>
      wanted.every(([name, value]) => String(Reflect.get(action, name)) === String(value)),
    );
  }

  /** @returns {Action[]} */
  get #ahead() {
    return this.flipsForYou ? (this.view.own?.ahead?.actions ?? []) : [];
  }

  /**
   * @template {Action["type"]} Type
   * @param {Type} type
   * @param {Partial<ActionOf<Type>>} [fields]
   */
  offers(type, fields) {
    return /** @type {ActionOf<Type>[]} */ (this.matching(/** @type {Pattern} */ ({ ...fields, type })));
  }

  /**
   * @template {Action["type"]} Type
   * @param {Type} type
   * @param {Partial<ActionOf<Type>>} [fields]
   */
  offer(type, fields) {
    return this.offers(type, fields).at(0);
  }

  /**
   * The engine's reason for not offering something.
   *
   * @param {string} name
   */
  whyNot(name) {
    const reason = this.view.reasons[name];
    return reason ? t(`reason.${reason}`) : undefined;
  }

  /** @param {Choice} choice */
  choose(choice) {
    this.choice = choice;
    this.draw();
  }

  /** @param {Action} action */
  act(action) {
    if (this.frame.pending) return undefined;
    if (this.#ahead.includes(action)) return this.autoplay.start(action);
    this.closeSheet();
    return this.table.act(action);
  }

  /** @param {Remark} remark */
  say(remark) {
    this.closeSheet();
    if (remark.type === "point" && this.view.seat !== null) {
      this.point(this.view.seat, remark.place, Boolean(remark.aside));
      this.draw();
    }
    return this.table.say(remark);
  }

  /** @param {string} key */
  dismiss(key) {
    this.dismissed.add(key);
    this.draw();
  }

  /**
   * @param {number} seat
   * @param {string} place
   * @param {boolean} aside
   */
  point(seat, place, aside) {
    const finger = { place, aside };
    this.pointing.set(seat, finger);
    setTimeout(() => {
      if (this.pointing.get(seat) === finger && this.pointing.delete(seat)) this.draw();
    }, POINTING_MS);
  }

  /**
   * Opens a sheet in place of any other, and keeps it up to date.
   *
   * @param {string} title
   * @param {() => Child[]} content
   */
  openSheet(title, content) {
    this.closeSheet();
    const body = h("div", { class: "hako-sheet" });
    const refresh = () => fill(body, ...content());
    refresh();
    const { close, closed } = openSheet(title, body);
    const sheet = { close, refresh };
    this.#sheet = sheet;
    closed.then(() => {
      if (this.#sheet === sheet) this.#sheet = null;
    });
  }

  closeSheet() {
    this.#sheet?.close();
    this.#sheet = null;
  }
}
