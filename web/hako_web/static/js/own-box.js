/** The values of this browser's own box, which its new rooms play with, and the links that carry values. */

import { recall, remember } from "./memory.js";

/** @typedef {Record<string, unknown>} Values As the server has accepted them. */

/** @param {Values} values */
export const isOwn = (values) => Object.keys(values).length > 0;

/**
 * @param {string} game
 * @returns {{values: Values, used: boolean}}
 */
export function ownBox(game) {
  return recall(`box.${game}`, { values: {}, used: false });
}

/**
 * Going back to the usual values only puts the box aside.
 *
 * @param {string} game
 * @param {Values} values
 */
export function playWith(game, values) {
  remember(`box.${game}`, isOwn(values) ? { values, used: true } : { ...ownBox(game), used: false });
}

/**
 * @param {string} address Of a game's page, or its rules.
 * @param {Values} values
 */
export function withValues(address, values) {
  return isOwn(values) ? `${address}?${new URLSearchParams({ values: JSON.stringify(values) })}` : address;
}
