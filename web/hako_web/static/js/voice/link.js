/**
 * One attempt at a connection to one other device: sound both ways, and a channel for notes.
 *
 * @import { Outlet, Sound } from "./sound.js"
 *
 * @typedef {object} Signal The `data` of a `signal` frame.
 * @property {string} link Names the attempt.
 * @property {RTCSessionDescriptionInit} [description]
 * @property {RTCIceCandidateInit[]} [candidates]
 *
 * @typedef {object} Note What one end tells the other whenever it changes. None of it depends on speech.
 * @property {string[] | null} circle Set while what this end sends is a secret: those who may hear it.
 * @property {number} number Counts the changes of `circle`.
 * @property {number} heeded The other end's latest `number`, which this end's microphone now respects.
 * @property {boolean} gentle
 * @property {string[]} unreached Those with whom this end's links have failed.
 *
 * @typedef {object} Owner
 * @property {(signal: Signal) => void} signal
 * @property {() => void} changed
 */

import { steady } from "./steady.js";

const BATCH_MS = 200;
/** With a description, this many fit in the server's 8 KiB for a signal. */
const BATCH_CANDIDATES = 16;
const CONNECT_MS = 12_000;

/** @type {Note} */
const NO_NOTE = { circle: null, number: 0, heeded: 0, gentle: true, unreached: [] };

export class Link {
  /** @type {"connecting" | "connected" | "failed"} */
  state = "connecting";
  relayed = false;
  /** The other end's. */
  note = NO_NOTE;
  /** @type {Outlet} */
  outlet;
  #mine = NO_NOTE;
  #sent = "";
  #owner;
  #connection;
  #channel;
  /** @type {Omit<Signal, "link">} */
  #batch = {};
  #batchTimer = 0;
  #deadline = 0;
  #steps = Promise.resolve();

  /**
   * @param {string} name
   * @param {RTCIceServer[]} iceServers
   * @param {Sound} sound
   * @param {Owner} owner
   */
  constructor(name, iceServers, sound, owner) {
    this.name = name;
    this.#owner = owner;
    this.outlet = sound.outlet();
    const connection = new RTCPeerConnection({ iceServers, bundlePolicy: "max-bundle" });
    this.#connection = connection;
    for (const track of this.outlet.stream.getTracks()) connection.addTrack(track);
    this.#channel = connection.createDataChannel("notes", { negotiated: true, id: 0 });
    this.#channel.onopen = owner.changed;
    this.#channel.onmessage = ({ data }) => {
      this.note = readNote(data);
      owner.changed();
    };
    connection.ontrack = ({ track }) => this.outlet.play(track);
    connection.onicecandidate = ({ candidate }) => {
      if (candidate) this.#post({ candidates: [...(this.#batch.candidates ?? []), candidate.toJSON()] });
    };
    connection.onconnectionstatechange = () => this.#follow();
    this.#follow();
  }

  offer() {
    this.#step(() => this.#describe());
  }

  /** @param {Signal} signal */
  receive({ description, candidates = [] }) {
    this.#step(async () => {
      if (description) {
        const { type, sdp = "" } = description;
        await this.#connection.setRemoteDescription({ type, sdp: steady(sdp) });
        if (type === "offer") await this.#describe();
      }
      // One that this browser cannot use leaves the others.
      for (const candidate of candidates) await this.#connection.addIceCandidate(candidate).catch(() => {});
    });
  }

  /**
   * A secret goes only to a device that has answered that its microphone will not pass it on.
   *
   * @param {string[] | null} circle
   */
  keepsTo(circle) {
    if (String(circle) !== String(this.#mine.circle)) {
      this.#mine = { ...this.#mine, circle, number: this.#mine.number + 1 };
    }
    return !circle || this.note.heeded === this.#mine.number;
  }

  /**
   * To call once the microphone respects `note`.
   *
   * @param {Pick<Note, "gentle" | "unreached">} news
   */
  tell(news) {
    const text = JSON.stringify({ ...this.#mine, ...news, heeded: this.note.number });
    if (text === this.#sent || this.#channel.readyState !== "open") return;
    this.#sent = text;
    this.#channel.send(text);
  }

  close() {
    clearTimeout(this.#batchTimer);
    clearTimeout(this.#deadline);
    this.#connection.close();
    this.outlet.close();
  }

  get #closed() {
    return this.#connection.signalingState === "closed";
  }

  /** @param {() => Promise<void>} step */
  #step(step) {
    this.#steps = this.#steps.then(step).catch(() => this.#become("failed"));
  }

  async #describe() {
    await this.#connection.setLocalDescription();
    this.#post({ description: this.#connection.localDescription?.toJSON() });
  }

  /** @param {Omit<Signal, "link">} part */
  #post(part) {
    Object.assign(this.#batch, part);
    if (this.#batch.candidates?.length === BATCH_CANDIDATES) this.#flush();
    else this.#batchTimer ||= setTimeout(() => this.#flush(), BATCH_MS);
  }

  #flush() {
    clearTimeout(this.#batchTimer);
    if (!this.#closed) this.#owner.signal({ link: this.name, ...this.#batch });
    this.#batch = {};
    this.#batchTimer = 0;
  }

  /** With no candidate to try, a browser never reports a failure, so there is a deadline too. */
  #follow() {
    const state = this.#connection.connectionState;
    if (state === "connected" || state === "failed") {
      clearTimeout(this.#deadline);
      this.#deadline = 0;
      this.#become(state);
      if (state === "connected") this.#step(() => this.#findRoute());
    } else {
      this.#deadline ||= setTimeout(() => this.#become("failed"), CONNECT_MS);
      if (this.state === "connected") this.#become("connecting");
    }
  }

  async #findRoute() {
    /** @type {Map<string, Record<string, string>>} */
    const stats = new Map();
    (await this.#connection.getStats()).forEach((stat, id) => void stats.set(id, stat));
    const all = [...stats.values()];
    const chosen = all.find((stat) => stat.selectedCandidatePairId)?.selectedCandidatePairId;
    const pair = all.find((stat) => stat.id === chosen || stat.selected);
    const ends = [pair?.localCandidateId, pair?.remoteCandidateId];
    this.relayed = ends.some((id) => stats.get(id ?? "")?.candidateType === "relay");
    this.#owner.changed();
  }

  /** @param {Link["state"]} state */
  #become(state) {
    if (this.#closed) return;
    this.state = state;
    this.#owner.changed();
  }
}

/**
 * The other end is not ours to trust.
 *
 * @param {unknown} text
 * @returns {Partial<Signal & Note>}
 */
export function parsed(text) {
  try {
    return Object(JSON.parse(String(text)));
  } catch {
    return {};
  }
}

/**
 * @param {unknown} text
 * @returns {Note}
 */
function readNote(text) {
  const { circle, number, heeded, gentle, unreached } = parsed(text);
  return {
    circle: Array.isArray(circle) ? circle : null,
    number: typeof number === "number" ? number : 0,
    heeded: typeof heeded === "number" ? heeded : 0,
    gentle: gentle !== false,
    unreached: Array.isArray(unreached) ? unreached : [],
  };
}
