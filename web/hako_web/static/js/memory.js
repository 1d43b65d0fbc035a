/** What this browser remembers. Where storage is forbidden, it lasts as long as the page. */

const PREFIX = "hako.";
const MOST_ROOMS = 30;

/**
 * @typedef {object} Visit This browser's part in one room.
 * @property {string} game
 * @property {string[]} tokens One for each person at this device.
 * @property {number} at When this browser was last in the room.
 * @property {string} [key] Makes a repeated request for a seat harmless.
 * @property {string} [givenAway] The token of a seat that the table gave to a claimant. It takes the seat back.
 * @property {number} [calledAt] When this browser was last in the room's call, unless it has left that.
 * @property {string[]} [mutedInCall]
 * @property {string} [guide] The side whose guided game the room was made for.
 * @property {{game: number, at: number}} [ended] When this browser saw a game end.
 */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  if (unsaved.has(name)) return /** @type {T} */ (unsaved.get(name));
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}

/** Whether what is remembered will outlast the page. */
export function remembers() {
  deviceId();
  return unsaved.size === 0;
}

/** `crypto.randomUUID` is missing over plain http. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function deviceId() {
  const id = recall("device", randomId());
  remember("device", id);
  return id;
}

/** @returns {Record<string, Visit>} By room code, the latest first. */
export function visits() {
  return recall("rooms", {});
}

/**
 * @param {string} code
 * @param {Partial<Visit>} changes
 */
export function noteVisit(code, changes) {
  const { [code]: old, ...others } = visits();
  const visit = { ...(old ?? { tokens: [] }), ...changes, at: Date.now() };
  remember("rooms", Object.fromEntries([[code, visit], ...Object.entries(others)].slice(0, MOST_ROOMS)));
}

/** @param {string} code */
export function tokensFor(code) {
  return visits()[code]?.tokens ?? [];
}

/**
 * @param {string} code
 * @param {string} token
 */
export function forgetToken(code, token) {
  noteVisit(code, { tokens: tokensFor(code).filter((kept) => kept !== token) });
}
