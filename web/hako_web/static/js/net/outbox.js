/**
 * Frames that must arrive exactly once. The server recognises a seat's latest id only, so one frame travels
 * at a time, and is repeated unchanged until it is answered.
 */

import { randomId } from "../memory.js";

/**
 * @import { Refusal } from "./api.js"
 */

/** @template {object} Message */
export class Outbox {
  /** @type {{message: Message & {id: string}, settle: (refusal: Refusal | null) => void}[]} */
  #queue = [];
  #send;

  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.#send = send;
  }

  get waiting() {
    return this.#queue.map(({ message }) => message);
  }

  /**
   * @param {Message} message
   * @returns {Promise<Refusal | null>}
   */
  post(message) {
    return new Promise((settle) => {
      this.#queue.push({ message: { ...message, id: randomId() }, settle });
      if (this.#queue.length === 1) this.flush();
    });
  }

  flush() {
    if (this.#queue[0]) this.#send(this.#queue[0].message);
  }

  /**
   * @param {string} id
   * @param {Refusal | null} refusal
   */
  answered(id, refusal) {
    if (this.#queue[0]?.message.id !== id) return;
    this.#queue.shift()?.settle(refusal);
    this.flush();
  }
}
