/**
 * The engine's view, as in `hako_engine/huhuuh/view.py`, and the shell's types by shorter names.
 *
 * @typedef {"red" | "green" | "blue"} Colour
 * @typedef {Record<Colour, number>} Ghosts
 *
 * @typedef {object} View
 * @property {"timed" | "untimed"} pace
 * @property {"roll" | "cry" | "choose" | "over"} phase
 * @property {Ghosts[]} hands
 * @property {Ghosts} home
 * @property {number} rays
 * @property {number} roller
 * @property {number} roll
 * @property {Colour | "white" | "black" | "yellow" | null} face
 * @property {number[]} cried
 * @property {{seat: number, kind: "send" | "take", colour: Colour | null} | null} step
 *
 * @typedef {Omit<import("../../../static/js/game.js").Frame, "view"> & {view: View}} Frame
 * @typedef {import("../../../static/js/game.js").Table} Table
 * @typedef {import("../../../static/js/game.js").Tagged} Tagged
 * @typedef {import("../../../static/js/game.js").LocalSeat} LocalSeat
 */

export {};
