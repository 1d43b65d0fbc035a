/** A finished game as one seat saw it: the frame at any step. */

import { call } from "../net/api.js";
import { isGames, patched } from "../net/protocol.js";
import { page } from "../page.js";

/**
 * @import { Frame, Kinds } from "../game.js"
 * @import { Replay, ReplayStep, ReplayView } from "../net/server.js"
 */

/**
 * @param {string | number} number
 * @param {number | null} seat
 */
export async function historyOf(number, seat) {
  const recording = await Recording.load(number, String(seat ?? ""));
  return recording.frame(recording.last, false).history;
}

export class Recording {
  #replay;
  #views;

  /**
   * @param {string | number} number Which of the room's games.
   * @param {string | null} seat Empty for what everybody saw.
   */
  static async load(number, seat) {
    const query = seat ? `?${new URLSearchParams({ seat })}` : "";
    return new Recording(
      await call(`/api/rooms/${page.code}/games/${encodeURIComponent(number)}/replay${query}`),
    );
  }

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    this.seat = replay.seat;
    this.values = replay.values;
    this.last = replay.steps.length - 1;
    this.players = replay.players.map(({ name, bot }, seat) => ({
      seat,
      name,
      bot: bot !== null,
      away: false,
    }));
    /** @type {ReplayView} */
    let view = { role: "spectator", game: null };
    this.#views = replay.steps.map(({ patch }) => {
      view = patched(view, patch);
      return view;
    });
  }

  /**
   * The nearest step, that way, in which this seat saw something.
   *
   * @param {number} from
   * @param {1 | -1} direction
   */
  nextObserved(from, direction) {
    let step = from + direction;
    while (this.#replay.steps[step]?.events.length === 0) step += direction;
    return Math.max(0, Math.min(step, this.last));
  }

  /**
   * @param {number} step
   * @param {boolean} live
   * @returns {Frame<Kinds>}
   */
  frame(step, live) {
    const { steps, options, outcome } = this.#replay;
    const eventsOf = (/** @type {ReplayStep} */ { events }) => events.filter(isGames);
    return {
      seat: this.seat,
      role: this.#views[step]?.role ?? "spectator",
      view: this.#views[step]?.game,
      legal: [],
      controls: [],
      events: live ? steps.slice(step, step + 1).flatMap(eventsOf) : [],
      history: steps.slice(0, step + 1).flatMap(eventsOf),
      missed: 0,
      wait: null,
      outcome: step === this.last ? outcome : null,
      options,
      paused: false,
      pending: null,
    };
  }
}
