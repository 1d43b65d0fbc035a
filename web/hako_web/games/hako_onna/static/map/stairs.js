/**
 * The way that a staircase takes: a flight of steps between floors, and a ladder inside the wall wherever
 * another room is in the way.
 *
 * @import { Box, Layout, Point } from "./layout.js"
 * @typedef {object} Staircase
 * @property {string[]} rooms The upper one first.
 * @property {Point[][]} ladders
 * @property {Point[][]} flights Each is its top and its foot.
 * @property {Point[][]} stoops The short flights inside a room that lead to a ladder in its wall.
 * @property {Point[]} course From top to bottom.
 */

import { WALL } from "./layout.js";

/** How far sideways a flight looks best. */
const RUN = 26;
const MARGIN = 9;
const STEP = 5;
const STOOP = { run: 15, rise: 12 };
/** A ladder is worse than this much more of a flight. */
const LADDER_COST = 400;
/** A ladder that passes a door seems to lead to it, which is worse than any way round. */
const DOOR_COST = 10 * LADDER_COST;

/**
 * @param {Layout} layout
 * @param {string[]} ends
 * @returns {Staircase[]} None, until both rooms are laid.
 */
export function staircase({ rooms, floors, width, doorways }, ends) {
  const names = [...ends].sort((a, b) => (rooms.get(a)?.y ?? 0) - (rooms.get(b)?.y ?? 0));
  const [top, foot] = names.map((name) => rooms.get(name));
  if (!top || !foot) return [];
  const boxes = [...rooms.values()];
  const storeys = Object.values(floors).filter(({ y, h }) => y + h > top.y && y <= foot.y);
  /** @param {Point} point */
  const outermost = ({ x }) => x < WALL || x > width - WALL;

  // Each floor offers some ways to cross it. Keep the cheapest that joins on to the floor above.
  let best = [{ cost: 0, parts: /** @type {Point[][]} */ ([]) }];
  for (const [n, floor] of storeys.entries()) {
    const ways =
      n === 0
        ? waysOut(top, floor.y + floor.h, boxes)
        : n === storeys.length - 1
          ? waysOut(foot, floor.y, boxes).map((way) => way.reverse())
          : waysThrough(floor, boxes);
    best = ways.flatMap((way) => {
      const own = (way.some(outermost) ? LADDER_COST / 2 : 0) + DOOR_COST * doorsOn(way, doorways);
      const options = best.map(({ cost, parts }) => ({
        cost: cost + costOf(parts.at(-1), way) + own,
        parts: [...parts, way],
      }));
      return cheapest(options);
    });
  }
  return cheapest(best).map(({ parts }) => ({
    rooms: names,
    ladders: parts,
    flights: parts.slice(1).map((part, n) => [...(parts[n] ?? []).slice(-1), ...part.slice(0, 1)]),
    stoops: [...stoop(top, parts[0] ?? []), ...stoop(foot, [...(parts.at(-1) ?? [])].reverse())],
    course: parts.flat(),
  }));
}

/**
 * @param {Box} room
 * @param {Point[]} way From the room outwards.
 * @returns {Point[][]}
 */
function stoop(room, [inside, wall, beyond]) {
  if (!inside || !wall || !beyond) return [];
  const far = wall.x + Math.sign(inside.x - wall.x) * STOOP.run;
  const [high = far, low = far] = beyond.y > wall.y ? [far, wall.x] : [wall.x, far];
  return [
    [
      { x: high, y: room.y + 1 },
      { x: low, y: room.y + STOOP.rise },
    ],
  ];
}

/** @type {(way: Point[], doorways: Box[]) => number} */
const doorsOn = (way, doorways) =>
  doorways.filter((door) =>
    way.slice(1).some(({ x, y }, n) => x === way[n]?.x && !isClear(x, way[n].y, y, [door])),
  ).length;

/** @type {<Option extends {cost: number}>(options: Option[]) => Option[]} */
const cheapest = (options) => options.sort((a, b) => a.cost - b.cost).slice(0, 1);

/** @type {(above: Point[] | undefined, way: Point[]) => number} */
function costOf(above, way) {
  const run = Math.abs((above?.at(-1)?.x ?? 0) - (way[0]?.x ?? 0));
  return (above ? Math.abs(run - RUN) : 0) + (way.length > 2 ? LADDER_COST : 0);
}

/**
 * From a room to the top or bottom edge of its floor: straight, or along the wall on either side.
 *
 * @param {Box} room
 * @param {number} edge
 * @param {Box[]} boxes
 * @returns {Point[][]}
 */
function waysOut(room, edge, boxes) {
  const down = edge > room.y;
  const y = down ? room.y + room.h : room.y;
  const straight = [0, 0.25, 0.5, 0.75, 1]
    .map((share) => room.x + MARGIN + share * (room.w - 2 * MARGIN))
    .filter((x) => isClear(x, y, edge, boxes))
    .map((x) => [
      { x, y },
      { x, y: edge },
    ]);
  const sill = room.y + STOOP.rise - WALL / 2;
  const beside = wallsOf(room)
    .filter((x) => isClear(x, y, edge, boxes))
    .map((x) => [
      { x: x + (x < room.x ? MARGIN : -MARGIN), y: sill },
      { x, y: sill },
      { x, y: edge },
    ]);
  return [...straight, ...beside];
}

/** @type {(floor: Box, boxes: Box[]) => Point[][]} */
const waysThrough = ({ y, h }, boxes) =>
  boxes
    .flatMap(wallsOf)
    .filter((x) => isClear(x, y, y + h, boxes))
    .map((x) => [
      { x, y },
      { x, y: y + h },
    ]);

/** @type {(room: Box) => number[]} */
const wallsOf = ({ x, w }) => [x - WALL / 2, x + w + WALL / 2];

/** @type {(x: number, from: number, to: number, boxes: Box[]) => boolean} */
const isClear = (x, from, to, boxes) =>
  !boxes.some(
    (box) =>
      Math.abs(x - box.x - box.w / 2) < box.w / 2 + WALL / 3 &&
      box.y < Math.max(from, to) - 1 &&
      box.y + box.h > Math.min(from, to) + 1,
  );

/** The outline of a flight's steps, as an SVG path. @param {Point[]} flight */
export function steps([top = { x: 0, y: 0 }, foot = top]) {
  const count = Math.max(3, Math.round((foot.y - top.y) / STEP) + 1);
  const [run, rise] = [(foot.x - top.x) / count, (foot.y - top.y) / count];
  const back = run < 0 ? WALL / 2 : -WALL / 2;
  return `M${top.x + back} ${foot.y}V${top.y}h${-back}${`h${run} v${rise}`.repeat(count)}z`;
}
