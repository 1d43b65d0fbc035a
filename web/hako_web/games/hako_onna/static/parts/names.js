/** What things are called, and what they do, in the player's language. */

import { has, list, t } from "../../../../static/js/kit.js";
import { roomOf } from "./places.js";

export const ROUTES = ["escape", "slain", "peace"];
/** @type {import("../types.js").Weapon[]} */
export const WEAPONS = ["stake", "chain", "gasoline"];
export const NUMBERS = [1, 2, 3, 4, 5, 6];

/**
 * "diary_3" is of the kind "diary", and "not_chain" of the kind "weakness".
 *
 * @param {string} tile
 * @returns {{kind: string, number?: string, weapon?: string}}
 */
export function tileParts(tile) {
  const [kind = tile, detail] = tile.split("_");
  return kind === "not" ? { kind: "weakness", weapon: detail } : { kind, number: detail };
}

/**
 * @param {string} tile
 * @param {string} suffix
 */
function tileMessage(tile, suffix) {
  const { kind, number = "", weapon } = tileParts(tile);
  return t(`tile.${kind}${suffix}`, { number, weapon: weapon ? t(`tile.${weapon}`) : "" });
}

/** @type {(tile: string) => string} */
export const tileName = (tile) => tileMessage(tile, "");
/** What a tile does, or a diary's page. @param {string} tile */
export function tileText(tile) {
  const { kind, number } = tileParts(tile);
  return kind === "diary" ? t(`diary.${number}`) : tileMessage(tile, ".text");
}
/** Of one that lies in the house, where the safe may be open. @type {(view: import("../types.js").View, tile: string) => string} */
export const lyingText = (view, tile) =>
  tile === "safe" && view.safe_open ? t("tile.safe.open") : tileText(tile);
/** @type {(item: string) => string} */
export const itemName = (item) => t(`item.${item}`);
/** @type {(item: string) => string} */
export const itemText = (item) => t(`item.${item}.text`);
/** @type {(power: number) => string} */
export const powerName = (power) => t(`power.${power}`);
/** @type {(room: string) => string} */
export const roomName = (room) => t(`room.${room}`);
/** @type {(code: number[]) => string} */
export const codeName = (code) => code.join("·");
/** @type {(door: string[]) => string} */
export const doorName = ([one = "", other = ""]) =>
  t("name.door", { one: roomName(one), other: roomName(other) });

/**
 * @param {import("../types.js").View} view
 * @param {number} power
 */
export const powerText = (view, power) => t(`power.${power}.text`, { diaries: view.rules.hakobito_kill_at });

/**
 * "wardrobe". A shadow that the house was not built with is the Travel Bag.
 *
 * @param {string} shadow
 */
export function placeName(shadow) {
  const key = `place.${shadow.replace("/", ".")}`;
  return t(has(key) ? key : "place.bag");
}

/**
 * The words that a message about a place may use: one looks `in` a wardrobe, but under a bed.
 *
 * @param {string} place A shadow or a room.
 */
export function placeWords(place) {
  const key = `place.${place.replace("/", ".")}.in`;
  return { place: placeName(place), where: whereName(place), in: t(has(key) ? key : "place.in") };
}

/**
 * "wardrobe in the Red Bedroom", or just a room's name.
 *
 * @param {string} place
 */
export function whereName(place) {
  const room = roomName(roomOf(place));
  return place === roomOf(place) ? room : t("name.shadow", { place: placeName(place), room });
}

/**
 * @param {Reader} reader
 * @param {number} seat
 */
export function ghostName({ view, table, you }, seat) {
  if (seat === you) return t("name.you.object");
  return seat === view.ghost ? t("name.her") : t("name.hakobito", { name: table.name(seat) });
}

/** @param {import("../scene.js").Scene} scene */
export function whoIsShe({ view, table, isGhost }) {
  return isGhost ? t("name.you_are_her") : t("name.is_her", { name: table.name(view.ghost) });
}

/** @typedef {Pick<import("../scene.js").Scene, "view" | "table" | "you">} Reader Whom a sentence is for. */

/**
 * A player's name as the subject of a sentence, or "You".
 *
 * @param {Reader} reader
 * @param {number} seat
 */
export const subject = ({ you, table }, seat) => (seat === you ? t("name.you") : table.name(seat));

/**
 * "You, Ben, and Carla".
 *
 * @param {Reader} reader
 * @param {number[]} seats
 */
export function subjects(reader, seats) {
  const ordered = [...seats].sort((one, other) => Number(other === reader.you) - Number(one === reader.you));
  return list(ordered.map((seat) => subject(reader, seat)));
}

/**
 * A message about a seat. Where "You" in place of a name would not do, the catalogue has `KEY.you` for that
 * seat's own player, and `KEY.own` for the ghost, of whom others read "She".
 *
 * @param {Reader} reader
 * @param {string} key
 * @param {number | undefined} seat
 * @param {Record<string, string | number>} [values]
 */
export function say(reader, key, seat, values) {
  const { you, view } = reader;
  const forms = [seat === you && `${key}.you`, view.ghost === you && `${key}.own`];
  const name = seat === undefined ? "" : subject(reader, seat);
  return t(forms.find((form) => form && has(form)) || key, { name, ...values });
}
