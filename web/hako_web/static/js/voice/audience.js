/**
 * Whom this device sends its microphone to. The server says who may hear; whispers, unanswered moves and other
 * people's secrets narrow that. An audience narrows at once, and widens only after a warning.
 *
 * @import { Voice } from "../net/server.js"
 */

const WARNING_MS = 2000;

/**
 * @typedef {object} Reach
 * @property {string[]} listeners
 * @property {string[] | null} circle Set while the speaker talks in secret: all who share it, the speaker too.
 */

/**
 * @param {Voice} frame
 * @param {object} speaker
 * @param {string} speaker.id
 * @param {boolean} speaker.whispering
 * @param {string} speaker.pending The type of the action that the server has yet to answer.
 * @param {Map<string, string[]>} overheard The circle of each secret that this device's loudspeaker may play.
 * @returns {Reach}
 */
export function reachOf(frame, { id, whispering, pending }, overheard) {
  const allowed = frame.after[pending] ?? frame.heard_by;
  const meant = whispering ? allowed.filter((other) => frame.side.includes(other)) : allowed;
  const secret = frame.members.some((other) => other !== id && !meant.includes(other));
  // The microphone picks up the loudspeaker, so it goes only to those who are known to keep the same secret.
  const circles = [...overheard.values()];
  if (!secret && overheard.size > 0) circles.push([...overheard.keys()]);
  return {
    listeners: meant.filter((other) => circles.every((circle) => circle.includes(other))),
    circle: secret ? [id, ...meant] : null,
  };
}

export class Audience {
  /** @type {Set<string>} */
  hearing = new Set();
  /** @type {Map<string, number>} Newcomers, each with the timer that lets them hear. */
  coming = new Map();
  #changed;

  /** @param {() => void} changed Called when a newcomer's wait is over. */
  constructor(changed) {
    this.#changed = changed;
  }

  /**
   * @param {string[]} listeners
   * @returns {boolean} Whether any of them is new.
   */
  set(listeners) {
    for (const id of [...this.hearing, ...this.coming.keys()].filter((id) => !listeners.includes(id))) {
      this.hearing.delete(id);
      clearTimeout(this.coming.get(id));
      this.coming.delete(id);
    }
    const newcomers = listeners.filter((id) => !this.hearing.has(id) && !this.coming.has(id));
    for (const id of newcomers) {
      const admit = () => {
        this.coming.delete(id);
        this.hearing.add(id);
        this.#changed();
      };
      this.coming.set(id, setTimeout(admit, WARNING_MS));
    }
    return newcomers.length > 0;
  }
}
