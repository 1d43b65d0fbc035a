/** How each hiding place in house.svg opens. Lengths are in the symbols' 100 × 100 units. */

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {(amount: number) => string} Motion A CSS transform, from 0 (shut) to 1 (open).
 * @typedef {object} PlaceArt
 * @property {string} body Symbol id of the furniture, with its dark inside.
 * @property {string} lid Symbol id of what covers the dark, drawn over the body.
 * @property {Point} mouth The centre of the dark.
 * @property {string} shut CSS transforms for the lid. All three interpolate.
 * @property {string} ajar
 * @property {string} open
 */

const AJAR = 0.22;

/** @type {(x: number, y: number, transform: string) => string} */
const about = (x, y, transform) => `translate(${x}px, ${y}px) ${transform} translate(${-x}px, ${-y}px)`;

/** A sliding door, or anything pushed aside. @type {(distance: number) => Motion} */
const slide = (distance) => (amount) => `translate(${distance * amount}px, 0px)`;

/** A loose lid, raised and tipped about its left edge. @type {(x: number, y: number) => Motion} */
const lift = (x, y) => (amount) =>
  about(x, y, `translate(0px, ${-20 * amount}px) rotate(${-16 * amount}deg)`);

/** A door with its hinge at `x`. @type {(x: number) => Motion} */
const swing = (x) => (amount) => about(x, 50, `skewY(${6 * amount}deg) scaleX(${1 - 0.88 * amount})`);

/** Cloth, gathered towards the edge at `y`. @type {(y: number) => Motion} */
const gather = (y) => (amount) => about(50, y, `scaleY(${1 - 0.82 * amount})`);

/** @type {Record<string, [motion: Motion, mouth: Point]>} */
const PLACES = {
  "entrance_hall/1": [slide(-35), [68, 62]],
  "upstairs_hall/1": [swing(35), [52, 62]],
  "basement/1": [lift(14, 43), [50, 47]],
  "basement/2": [lift(18, 29), [50, 33]],
  "basement/3": [lift(9, 50), [52, 42]],
  "study/1": [gather(9), [50, 55]],
  "study/2": [slide(44), [38, 66]],
  "study/3": [swing(16), [52, 54]],
  "living_room/1": [gather(48), [50, 69]],
  "living_room/2": [swing(23), [52, 47]],
  "living_room/3": [swing(5), [50, 56]],
  "red_bedroom/1": [swing(24), [52, 47]],
  "red_bedroom/2": [gather(88), [50, 60]],
  "red_bedroom/3": [gather(5), [50, 43]],
  "child_bedroom/1": [lift(11, 54), [51, 46]],
  "child_bedroom/2": [gather(58), [50, 76]],
  "child_bedroom/3": [slide(-36), [70, 44]],
  "kitchen/1": [swing(26), [52, 60]],
  "kitchen/2": [lift(21, 27), [50, 31]],
  "storeroom/1": [lift(9, 52), [52, 42]],
  "storeroom/2": [gather(6), [50, 52]],
  "dining_room/1": [gather(50), [50, 71]],
  "dining_room/2": [slide(36), [36, 72]],
  "bathroom/1": [lift(8, 43), [50, 47]],
  bag: [lift(8, 52), [52, 41]],
};

/** @type {(room: string) => string[]} The shadows that a room is built with. */
export const furnitureOf = (room) => Object.keys(PLACES).filter((place) => place.startsWith(`${room}/`));

/**
 * The picture of a shadow. One that the house was not built with is the Travel Bag.
 *
 * @param {string} shadow Such as "study/1".
 * @returns {PlaceArt}
 */
export function placeArt(shadow) {
  const place = Object.hasOwn(PLACES, shadow) ? shadow : "bag";
  const [motion, mouth] = /** @type {[Motion, Point]} */ (PLACES[place]);
  const body = `place-${place.replace("/", "-")}`;
  return { body, lid: `${body}-lid`, mouth, shut: motion(0), ajar: motion(AJAR), open: motion(1) };
}
