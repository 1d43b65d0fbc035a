/** All that one token, or with none the shared screen, knows of a room, kept up to date; and the way to act in it. */

import { toast } from "../kit/notices.js";
import { Refusal } from "./api.js";
import { Connection } from "./connection.js";
import { Outbox } from "./outbox.js";
import { isGames, isRooms, matching, patched } from "./protocol.js";

/**
 * @import { Act, Clock, Kinds, Typed } from "../game.js"
 * @import { Request, Shown } from "./protocol.js"
 * @import { Ack, Chat, Delta, Error as Refused, History, Line, Presence, ServerFrame, Signal, View, Voice } from "./server.js"
 *
 * @typedef {{type: "act", seq: number, action: Typed, reaction_ms?: number}} Move
 * @typedef {{type: "say", remark: Typed} | {type: "chat", channel: string, text: string}} Words
 *
 * @typedef {object} Observer
 * @property {(events?: unknown[]) => void} changed `events` are those that have only just happened.
 * @property {(channel: string, lines: Line[]) => void} chatted
 * @property {(frame: Voice | Signal | Refused) => void} [called]
 * @property {(why: Refusal) => void} refused The token or the room is no more.
 */

export class Seat {
  /** @type {Shown} Set before `ready` is. */
  shown = /** @type {any} */ (null);
  /** @type {Typed[]} */
  history = [];
  /** How many events at the end of the history happened while the player was away. */
  missed = 0;
  /** @type {Map<string, Line[]>} */
  chats = new Map();
  /** @type {Presence | null} */
  presence = null;
  /** @type {Clock | null} */
  clock = null;
  /** @type {Omit<Clock, "number"> | null} It counts only while the room's wait is `clocked`. */
  turnClock = null;
  /** @type {Request[]} Room actions asked for and not yet answered. */
  requested = [];
  /** @type {Refusal | null} Why the server turned the latest attempt away. */
  trouble = null;
  ready = false;
  connected = false;
  /** Whether a connection has ever failed: until then, not being connected is only loading. */
  shaken = false;
  databaseDown = false;

  #seq = 0;
  /** @type {(View | Delta)[] | null} Views held back from `hello` until the history that they continue has come. */
  #held = null;
  #requests = Promise.resolve(true);
  /** @type {Outbox<Move>} */
  #moves = new Outbox((message) => this.#deliver(message));
  /** @type {Outbox<Words>} */
  #words = new Outbox((message) => this.#deliver(message));
  #observer;
  #connection;

  /**
   * @param {string} code
   * @param {string | null} token
   * @param {Observer} observer
   */
  constructor(code, token, observer) {
    this.token = token;
    this.#observer = observer;
    this.#connection = new Connection(`/ws/${code}`, {
      opened: () => this.#greet(),
      heard: (frame) => this.#hear(frame),
      lost: () => {
        this.connected = false;
        this.shaken = true;
        observer.changed();
      },
      refused: () => observer.refused(this.trouble ?? new Refusal("bad_token")),
    });
  }

  get view() {
    return this.shown.view;
  }

  get room() {
    return this.shown.view.room;
  }

  /** Undefined for whoever has no seat at the table. */
  get me() {
    return this.room.players.find(({ id }) => id === this.view.you);
  }

  get hosts() {
    return this.ready && this.view.you !== null && this.view.you === this.room.host;
  }

  /** @returns {Typed | null} */
  get pending() {
    return this.#moves.waiting[0]?.action ?? null;
  }

  get blocked() {
    return this.#connection.blocked;
  }

  get #away() {
    return this.#connection.absent || document.hidden;
  }

  get unsentLines() {
    return this.#words.waiting.filter((words) => words.type === "chat");
  }

  /**
   * The first action on offer that has these fields.
   *
   * @param {Request} like
   */
  offered(like) {
    return this.ready ? [...this.shown.legal, ...this.shown.controls].find(matching(like)) : undefined;
  }

  /** @type {Act<Kinds>} */
  act = async (action, { reactionMs, automatic } = {}) => {
    if (this.pending) return false;
    const refusal = await this.#move(action, reactionMs);
    if (refusal && !(automatic && refusal.code === "stale")) toast(refusal.message, { kind: "error" });
    return !refusal;
  };

  /**
   * A room action. Unlike a move it waits its turn, and is made again if the game moved on meanwhile.
   *
   * @param {Request} like
   */
  request(like) {
    this.requested.push(like);
    this.#observer.changed();
    this.#requests = this.#requests.then(async () => {
      let refusal = await this.#moveIfOffered(like);
      if (refusal?.code === "stale") refusal = await this.#moveIfOffered(like);
      if (refusal) toast(refusal.message, { kind: "error" });
      this.requested.shift();
      this.#observer.changed();
      return !refusal;
    });
    return this.#requests;
  }

  /** @param {Words} words */
  async tell(words) {
    const refusal = await this.#words.post(words);
    if (refusal) toast(refusal.message, { kind: "error" });
    return !refusal;
  }

  /**
   * Sent once or not at all. Its type is its id, by which a refusal finds the call.
   *
   * @param {{type: "voice", on: boolean} | {type: "signal", to: string, data: string}} frame
   */
  sendForCall(frame) {
    if (this.connected) this.#connection.send({ ...frame, id: frame.type });
  }

  close() {
    this.#connection.close();
  }

  /** @param {Request} like */
  async #moveIfOffered(like) {
    const action = this.offered(like);
    return action ? this.#move(action) : null;
  }

  /**
   * @param {Typed} action
   * @param {number} [reactionMs]
   */
  #move(action, reactionMs) {
    const reaction = reactionMs === undefined ? {} : { reaction_ms: Math.round(reactionMs) };
    const answer = this.#moves.post({ type: "act", seq: this.#seq, action, ...reaction });
    this.#observer.changed();
    return answer;
  }

  /** @param {object} message */
  #deliver(message) {
    if (!this.connected) return;
    this.#connection.send(message);
    this.#connection.expectAnswer();
  }

  #greet() {
    this.#held = [];
    this.trouble = null;
    this.#connection.send({
      type: "hello",
      ...(this.token ? { token: this.token } : { screen: true }),
      lean: true,
    });
    this.#connection.send({ type: "history" });
  }

  /** @param {ServerFrame} frame */
  #hear(frame) {
    switch (frame.type) {
      case "view":
      case "delta":
        if (!this.#held) return this.#show(frame);
        this.#held.push(frame);
        return this.#connection.expectAnswer();
      case "history":
        this.#catchUp(frame);
        break;
      case "ack":
      case "error":
        this.#answered(frame);
        break;
      case "voice":
      case "signal":
        return this.#observer.called?.(frame);
      case "chat":
        this.#chatted(frame);
        break;
      case "presence":
        this.presence = frame;
        break;
      case "clock":
        this.clock = { ...frame, endsAt: performance.now() + frame.remaining_ms };
        break;
      case "turn_clock":
        this.turnClock = { seconds: frame.seconds, endsAt: performance.now() + frame.remaining_ms };
        break;
      case "status":
        this.databaseDown = frame.database !== "ok";
        break;
      default:
        return;
    }
    this.#observer.changed();
  }

  /** @param {View | Delta} frame */
  #take(frame) {
    const { view, legal, controls } = frame.type === "delta" ? patched(this.shown, frame.patch) : frame;
    if (view.room.game_number !== this.shown?.view.room.game_number) {
      this.history = [];
      this.missed = 0;
    }
    this.shown = { view, legal, controls };
    this.#seq = frame.seq;
  }

  /** @param {View | Delta} frame */
  #show(frame) {
    this.#take(frame);
    const events = frame.events.filter(isGames);
    const watched = !this.#away;
    if (events.length > 0) {
      this.history = [...this.history, ...events];
      this.missed = watched ? 0 : this.missed + events.length;
    }
    this.#observer.changed(watched ? frame.events : frame.events.filter(isRooms));
  }

  /** @param {History} history */
  #catchUp({ seq, events }) {
    const held = this.#held ?? [];
    this.#held = null;
    for (const frame of held) this.#take(frame);
    const seen = this.history.length - this.missed;
    const later = held.filter((frame) => frame.seq > seq).flatMap((frame) => frame.events);
    this.history = [events, later].flat().filter(isGames);
    this.missed = this.ready && (this.#away || this.missed > 0) ? Math.max(0, this.history.length - seen) : 0;
    this.ready = this.connected = true;
    this.databaseDown = false;
    this.#moves.flush();
    this.#words.flush();
  }

  /** @param {Ack | Refused} answer */
  #answered(answer) {
    const { id } = answer;
    const refusal = answer.type === "error" ? new Refusal(answer.code, answer.message) : null;
    if (answer.type === "error") this.#observer.called?.(answer);
    if (id === null) this.trouble = refusal;
    else for (const outbox of [this.#moves, this.#words]) outbox.answered(id, refusal);
  }

  /** @param {Chat} chat */
  #chatted({ channel, lines, history }) {
    const old = this.chats.get(channel) ?? [];
    this.chats.set(channel, history ? lines : [...old, ...lines]);
    if (this.ready) this.#observer.chatted(channel, history ? lines.slice(old.length) : lines);
  }
}
