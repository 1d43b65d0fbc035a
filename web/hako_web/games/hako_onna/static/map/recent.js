/**
 * What visitors have done since this player's last turn. For somebody who takes no turns, it is the last round.
 *
 * @import { Scene } from "../scene.js"
 * @import { Event } from "../types.js"
 * @typedef {ReturnType<typeof recent>} Recent
 */

/** @param {Scene} scene */
export function recent(scene) {
  const { history } = scene.frame;
  const since = scene.underWay ? lastTurnEnd(scene) : history.length;
  /** @type {Map<number, string[]>} The rooms that each has walked through, from where they stood. */
  const walks = new Map();
  /** @type {Map<string, number>} Who peeked at each shadow. */
  const peeks = new Map();
  const entrance = scene.view.house.boards[0]?.rooms[0] ?? "";
  /** @type {Map<number, string>} */
  const stood = new Map();
  for (const [n, event] of history.entries()) {
    if (event.type === "moved") {
      const walk = walks.get(event.seat) ?? [stood.get(event.seat) ?? entrance];
      if (n >= since) walks.set(event.seat, [...walk, event.room]);
      stood.set(event.seat, event.room);
    } else if (n >= since && event.type === "peeked") {
      peeks.set(event.shadow, event.seat);
    }
  }
  return { walks, peeks };
}

/** The index in the history at which the turn after theirs began. @param {Scene} scene */
function lastTurnEnd({ frame: { history }, view }) {
  const seat = view.own ? view.seat : view.turn.seat;
  /** @type {(event: Event) => boolean} */
  const anothers = (event) => event.type === "turn_began" && event.seat !== seat;
  const lastOther = history.findLastIndex(anothers);
  const own = history.findLastIndex(
    (event, n) => n < lastOther && event.type === "turn_began" && event.seat === seat,
  );
  const alone = view.visitors.filter(({ room }) => room).length < 2;
  if (alone) return history.findLastIndex(({ type }) => type === "turn_began");
  return lastOther < 0 ? history.length : history.findIndex((event, n) => n > own && anothers(event));
}
