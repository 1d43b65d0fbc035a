/**
 * The room's half of the protocol: see docs/protocol.md.
 *
 * @typedef {import("../game.js").Tagged} Tagged
 * @typedef {Record<string, string | boolean>} Options
 *
 * @typedef {object} Member
 * @property {string} id
 * @property {string} name
 * @property {number | null} seat
 * @property {string | null} role
 * @property {string | null} bot
 * @property {boolean} stand_in
 * @property {boolean} away
 * @property {boolean} volunteer
 *
 * @typedef {object} Lobby
 * @property {number} min_players
 * @property {number} max_players
 * @property {Record<string, (string | boolean)[]>} choices
 * @property {Record<string, Options>} presets
 * @property {string | null} preset
 * @property {string | null} lead_role
 * @property {string | null} suggested
 * @property {string[]} bot_levels
 *
 * @typedef {object} Room
 * @property {"lobby" | "playing" | "over"} phase
 * @property {number} game_number
 * @property {string | null} host
 * @property {Member[]} players
 * @property {{id: string, name: string}[]} watchers
 * @property {{id: string, player: string}[]} claims
 * @property {Options} options
 * @property {"same_room" | "call" | null} gathering
 * @property {Lobby | null} lobby
 * @property {string | null} paused_by
 * @property {{players: string[], side: string | null, overdue: boolean} | null} waiting
 * @property {{number: number} | null} timer
 * @property {{motion: string, player: string | null, agreed: string[], needed: number}[]} motions
 *
 * @typedef {object} View
 * @property {string | null} role
 * @property {import("../game.js").Frame["outcome"]} outcome
 * @property {string | null} you
 * @property {{read: string[], write: string[]}} chats
 * @property {Room} room
 * @property {any} game
 *
 * @typedef {{view: View, legal: Tagged[], controls: Tagged[]}} Shown
 * @typedef {[(string | number)[], unknown?][]} Patch
 */

const ROOM_TYPES = new Set(
  `start set_option use_preset set_gathering add_bot remove_player make_host volunteer leave_room pause resume nudge
  agree refuse_claim take_seat_back rematch
  player_joined player_seated player_away player_back host_changed player_left options_changed gathering_changed
  volunteered game_opened lobby_reopened room_paused room_resumed nudged wait_overdue default_played
  motion_agreed bot_stood_in seat_taken_back seat_moved claim_made claim_settled seat_restored`.split(/\s+/),
);

/** @param {Tagged} item An action or an event. */
export function isGames(item) {
  return !ROOM_TYPES.has(item.type);
}

/**
 * Leaves `old` as it was, and shares with it what did not change.
 *
 * @template T
 * @param {T} old
 * @param {Patch} patch
 * @returns {T}
 */
export function patched(old, patch) {
  return patch.reduce((value, [path, ...setting]) => changed(value, path, setting), old);
}

/**
 * @param {any} old
 * @param {(string | number)[]} path
 * @param {unknown[]} setting The new value, or nothing to delete.
 * @returns {any}
 */
function changed(old, [step, ...rest], setting) {
  if (step === undefined) return setting[0];
  const copy = Array.isArray(old) ? [...old] : { ...old };
  if (rest.length === 0 && setting.length === 0) delete copy[step];
  else copy[step] = changed(old[step], rest, setting);
  return copy;
}
