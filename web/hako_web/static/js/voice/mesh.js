/**
 * A link to each other member of the call. Of any two, the one who joined later makes the offers.
 *
 * @import { Voice } from "../net/server.js"
 * @import { Signal } from "./link.js"
 * @import { Sound } from "./sound.js"
 */

import { randomId } from "../memory.js";
import { Link, parsed } from "./link.js";

/** A link that is only slow may still come up meanwhile. */
const RETRY_MS = 15_000;

export class Mesh {
  /** @type {Map<string, Link>} */
  links = new Map();
  /** @type {Set<string>} Those with whom a link has failed, and none has worked since. */
  unreached = new Set();
  /** @type {Map<string, number>} */
  #retries = new Map();
  /** @type {string[]} */
  #later = [];
  /** @type {RTCIceServer[]} */
  #servers = [];
  #sound;
  #owner;

  /**
   * @param {Sound} sound
   * @param {{signal: (to: string, data: string) => void, changed: () => void}} owner
   */
  constructor(sound, owner) {
    this.#sound = sound;
    this.#owner = owner;
  }

  /**
   * @param {Voice} frame
   * @param {string} me
   */
  follow({ members, ice_servers }, me) {
    const place = members.indexOf(me);
    this.#servers = ice_servers;
    this.#later = members.slice(place + 1);
    for (const id of [...this.links.keys()].filter((id) => !members.includes(id))) this.#drop(id);
    for (const id of members.filter((id) => id !== me && !this.links.has(id))) {
      // A link that waits for an offer is there to fail if none comes.
      if (this.#later.includes(id)) this.#open(id, "");
      else this.#offer(id);
    }
  }

  /**
   * @param {string} from
   * @param {string} data
   */
  receive(from, data) {
    const signal = /** @type {Signal} */ (parsed(data));
    const offered = signal.description?.type === "offer" && this.#later.includes(from);
    const link = offered ? this.#open(from, signal.link) : this.links.get(from);
    if (link && link.name === signal.link) link.receive(signal);
  }

  close() {
    this.#later = [];
    for (const id of [...this.links.keys()]) this.#drop(id);
  }

  /** @param {string} id */
  #offer(id) {
    this.#open(id, randomId()).offer();
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  #open(id, name) {
    this.#stopRetry(id);
    this.links.get(id)?.close();
    /** @type {Link} */
    const link = new Link(name, this.#servers, this.#sound, {
      signal: (signal) => this.#owner.signal(id, JSON.stringify(signal)),
      changed: () => this.links.get(id) === link && this.#changed(id, link),
    });
    this.links.set(id, link);
    return link;
  }

  /**
   * @param {string} id
   * @param {Link} link
   */
  #changed(id, { state }) {
    if (state === "connected") {
      this.unreached.delete(id);
      this.#stopRetry(id);
    } else if (state === "failed") {
      this.unreached.add(id);
      const retry = () => this.#offer(id);
      if (!this.#later.includes(id) && !this.#retries.has(id))
        this.#retries.set(id, setTimeout(retry, RETRY_MS));
    }
    this.#owner.changed();
  }

  /** @param {string} id */
  #stopRetry(id) {
    clearTimeout(this.#retries.get(id));
    this.#retries.delete(id);
  }

  /** @param {string} id */
  #drop(id) {
    this.#stopRetry(id);
    this.links.get(id)?.close();
    this.links.delete(id);
    this.unreached.delete(id);
  }
}
