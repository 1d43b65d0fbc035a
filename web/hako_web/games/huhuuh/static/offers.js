/** What the players at this device may do. It is asked afresh at each tap, so no button acts on old news. */

/** @import {Table, Tagged} from "./types.js" */

/**
 * @param {Table} table
 * @param {string} type
 * @param {number | null} [seat] Anybody at this device, if left out.
 * @returns {{action: Tagged, take: (reactionMs?: number) => Promise<boolean>}[]}
 */
export function offers(table, type, seat) {
  return table.local
    .filter(({ frame }) => !frame.pending && (seat === undefined || frame.seat === seat))
    .flatMap(({ frame, act }) =>
      frame.legal
        .filter((action) => action.type === type)
        .map((action) => ({
          action,
          take: (/** @type {number | undefined} */ reactionMs) =>
            act(action, reactionMs === undefined ? {} : { reactionMs }),
        })),
    );
}

/**
 * Whether an action of this type is on its way to the server.
 *
 * @param {Table} table
 * @param {string} type
 * @param {number} [seat]
 */
export function sending(table, type, seat) {
  return table.local.some(
    ({ frame }) => frame.pending?.type === type && (seat === undefined || frame.seat === seat),
  );
}

/**
 * The seats played at this device.
 *
 * @param {Table} table
 */
export function seatsHere(table) {
  return table.mode === "player" ? table.local.flatMap(({ frame }) => frame.seat ?? []) : [];
}
