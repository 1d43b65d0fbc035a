/** What the players at this device may do. It is asked afresh at each tap, so no button acts on old news. */

/** @import {Action, Table} from "./types.js" */

/**
 * @template {Action["type"]} Type
 * @param {Table} table
 * @param {Type} type
 * @param {number | null} [seat] Anybody at this device, if left out.
 */
export function offers(table, type, seat) {
  return table.local
    .filter(({ frame }) => !frame.pending && (seat === undefined || frame.seat === seat))
    .flatMap(({ frame, act }) =>
      frame.legal
        .filter(/** @returns {action is Extract<Action, {type: Type}>} */ (action) => action.type === type)
        .map((action) => ({
          action,
          take: (/** @type {{reactionMs?: number}} */ extra = {}) => act(action, extra),
        })),
    );
}

/**
 * Whether an action of this type is on its way to the server.
 *
 * @param {Table} table
 * @param {Action["type"]} type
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
