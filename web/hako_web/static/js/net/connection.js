/** A socket that comes back by itself: after sleep, a change of network, or a silence that never closed. */

const TICK_MS = 500;
const QUIET_MS = 10_000;
const ANSWER_MS = 4000;
const ANSWER_ON_WAKING_MS = 1200;
const CONNECT_MS = 6000;
const SLEEP_MS = 5000;
const ABSENCE_MS = 30_000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;
const BLOCKED_AFTER = 3;
const CROWDED = 4429;
const FINAL = [4401, 4403, 4404];

/**
 * @import { ServerFrame } from "./server.js"
 *
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(frame: ServerFrame) => void} heard
 * @property {() => void} lost Another attempt follows.
 * @property {() => void} refused None follows.
 */

export class Connection {
  /** Whether what arrives now happened behind the player's back, and not merely while the page was slow. */
  absent = false;
  /** False from waking until the server has answered a ping: what arrives meanwhile may be minutes old. */
  #fresh = true;
  /** @type {WebSocket | null} */
  #socket = null;
  #url;
  #listener;
  #failures = 0;
  /** Sockets in a row that never opened, although the server answered a plain request just afterwards. */
  #turnedAway = 0;
  // By the wall clock, which unlike `performance.now()` runs while the device sleeps.
  #heardAt = 0;
  #inTouchAt = Date.now();
  #tickedAt = Date.now();
  #deadline = Infinity;
  #ticker = setInterval(() => this.#tick(), TICK_MS);
  #retry = 0;
  #ended = new AbortController();

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#listener = listener;
    const { signal } = this.#ended;
    const wake = () => {
      if (document.hidden) this.absent = true;
      else this.#wake();
    };
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", () => this.#wake(), { signal });
    addEventListener("pageshow", (event) => event.persisted && this.#wake(), { signal });
    this.#connect();
  }

  /** Whether something on the way lets pages through, but no websocket. */
  get blocked() {
    return this.#turnedAway >= BLOCKED_AFTER;
  }

  /** @param {object} frame Dropped if the socket is not open. */
  send(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /** Gives the socket up unless it delivers something soon. */
  expectAnswer(within = ANSWER_MS) {
    this.#deadline = Math.min(this.#deadline, Date.now() + within);
  }

  close() {
    this.#ended.abort();
    clearInterval(this.#ticker);
    this.#drop();
  }

  #connect() {
    this.#drop();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#heardAt = Date.now();
    this.expectAnswer(CONNECT_MS);
    let opened = false;
    // Unlike `onclose`, this stays when the socket is given up.
    socket.addEventListener("close", () => opened || this.#tryPlainRequest());
    socket.onopen = () => {
      opened = true;
      this.#turnedAway = 0;
      this.#fresh = true;
      this.#listener.opened();
    };
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (FINAL.includes(code)) {
        this.close();
        this.#listener.refused();
      } else this.#retryLater(code === CROWDED);
    };
  }

  async #tryPlainRequest() {
    if (this.#ended.signal.aborted) return;
    const answer = await fetch("/healthz", { signal: AbortSignal.timeout(ANSWER_MS) }).catch(() => null);
    const stillOut = this.#socket?.readyState !== WebSocket.OPEN;
    this.#turnedAway = answer?.ok && stillOut ? this.#turnedAway + 1 : 0;
  }

  /** @param {ServerFrame} frame */
  #hear(frame) {
    if (Date.now() - this.#tickedAt > SLEEP_MS) this.#tick();
    this.absent ||= Date.now() - this.#inTouchAt > ABSENCE_MS;
    this.#heardAt = this.#inTouchAt = Date.now();
    this.#deadline = this.#fresh ? Infinity : Date.now() + ANSWER_MS;
    if (frame.type === "pong") {
      this.#fresh = true;
      this.#deadline = Infinity;
    } else if (frame.type === "probe") this.send({ type: "echo", n: frame.n });
    else {
      if (frame.type === "view") this.#failures = 0;
      this.#listener.heard(frame);
    }
    // After either of these, all that was owed has come.
    if (frame.type === "pong" || frame.type === "history") this.absent = document.hidden;
  }

  #tick() {
    const now = Date.now();
    const slept = Math.abs(now - this.#tickedAt) > SLEEP_MS;
    this.#tickedAt = now;
    if (slept) this.#wake();
    else if (now > this.#deadline) {
      this.#connect();
      this.#listener.lost();
    } else if (this.#socket && now - this.#heardAt > QUIET_MS && this.#deadline === Infinity) {
      this.#ping(ANSWER_MS);
    }
  }

  #wake() {
    this.#tickedAt = Date.now();
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#fresh = false;
      this.#deadline = Infinity;
      this.#ping(ANSWER_ON_WAKING_MS);
    } else {
      this.#failures = 0;
      this.#connect();
      this.#listener.lost();
    }
  }

  /** @param {number} within */
  #ping(within) {
    this.send({ type: "ping" });
    this.expectAnswer(within);
  }

  /** @param {boolean} crowded */
  #retryLater(crowded) {
    this.#drop();
    const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS);
    // Spread out, so that a restarted server does not meet every phone in the same instant.
    const delay = (crowded ? 2 * LAST_RETRY_MS : longest) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#connect(), delay);
    this.#listener.lost();
  }

  #drop() {
    clearTimeout(this.#retry);
    this.#deadline = Infinity;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }
}
