/**
 * The house in section: upstairs, the ground floor, and the Basement in the earth. A unit is a pixel of the
 * narrowest phone, so each size here is the least that holds a room's name, marks and pawns.
 *
 * @import { HouseView, LaidBoard, Side } from "../types.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {w: number, h: number}} Box
 * @typedef {Box & {rooms: string[], upright: boolean}} Doorway One that leads nowhere has one room.
 * @typedef {{start: number, size: number}} Track
 * @typedef {ReturnType<typeof layOut>} Layout
 */

export const WALL = 6;
const WIDTH = 320;
const ROOF = 15;
const LANDING = 17;
const EARTH = 12;
const CELLAR = { w: 96, h: 46 };
const DOOR = 15;
const MOST_STRETCH = 1.8;

/** A column or row grows by `halved` for each board in it that is two rooms. `site` holds no board yet. */
const COLUMN = { axis: /** @type {const} */ ("x"), halves: "ew", site: 36, board: 59, halved: 30, annex: 36 };
const ROW = { axis: /** @type {const} */ ("y"), halves: "ns", site: 30, board: 42, halved: 25, annex: 30 };

/** @type {Record<Side, Side>} */
const MIRRORED = { n: "s", e: "e", s: "n", w: "w" };

/**
 * @param {HouseView} house
 * @param {boolean} byHand The visitors lay the boards, so nothing may depend on those still to come.
 */
export function layOut(house, byHand) {
  // The Entrance Hall is at 0, 0. With its row on top, its stairs have no room to pass.
  const mirror = !byHand && house.boards.some(({ y }) => y < 0);
  const boards = house.boards.map((board) =>
    mirror ? { ...board, y: -board.y, annex: board.annex && MIRRORED[board.annex] } : board,
  );
  const groundPlan = floorPlan("ground", boards, house.previews);
  const upperPlan = floorPlan("upper", boards, house.previews);
  const ground = groundPlan.at((WIDTH - groundPlan.w) / 2, ROOF + upperPlan.h + LANDING);
  const overEntrance =
    middle(ground.cell({ x: 0, y: 0 })).x - middle(upperPlan.at(0, 0).cell({ x: 0, y: 0 })).x;
  const upper = upperPlan.at(clamp(overEntrance, WALL / 2, WIDTH - WALL / 2 - upperPlan.w), ROOF);

  /** @param {LaidBoard} board */
  const roomsOf = (board) => (board.floor === "upper" ? upper : ground).rooms(board);
  const rooms = new Map(boards.filter(({ floor }) => floor !== "basement").flatMap(roomsOf));

  const soil = ground.box.y + ground.box.h;
  const [below = ""] = boards.find(({ floor }) => floor === "basement")?.rooms ?? [];
  const above = house.stairs.find((ends) => ends.includes(below))?.find((end) => end !== below);
  const east = !byHand && middle(rooms.get(above ?? "") ?? ground.box).x > WIDTH / 2;
  const cellar = { x: east ? WIDTH - WALL / 2 - CELLAR.w : WALL / 2, y: soil + EARTH, ...CELLAR };
  if (below) rooms.set(below, cellar);

  const eaves = upper.box.x + upper.box.w + ROOF;
  const height = cellar.y + cellar.h + WALL / 2;
  return {
    width: WIDTH,
    height,
    rooms,
    /** Each floor's outline. The upper one is kept free until its first board is laid. */
    floors: { upper: upper.box, ground: ground.box, basement: cellar },
    /** Where no room is: the sky on each side of upstairs, and gaps in the ground floor. */
    voids: [
      { x: 0, y: 0, w: upper.box.x - ROOF, h: ROOF + upper.box.h },
      { x: eaves, y: 0, w: WIDTH - eaves, h: ROOF + upper.box.h },
      ...groundPlan.gaps.map(ground.cell),
    ],
    earth: { x: 0, y: soil, w: WIDTH, h: height - soil },
    /** The earth beside the Basement. */
    key: { ...cellar, x: east ? WALL : cellar.w + 2 * WALL, w: WIDTH - cellar.w - 3 * WALL },
    doorways: house.doors.flatMap((door) => between(door, rooms)),
    /** @param {LaidBoard} site */
    cellOf: (site) => (site.floor === "upper" ? upper : ground).cell(site),
    roomsOf,
  };
}

/**
 * @param {string} floor
 * @param {LaidBoard[]} boards
 * @param {LaidBoard[]} previews
 */
function floorPlan(floor, boards, previews) {
  const [laid = [], sites = []] = [boards, previews].map((all) => all.filter((one) => one.floor === floor));
  const columns = sizes(COLUMN, laid, sites);
  const rows = sizes(ROW, laid, sites);
  const walls = WALL * columns.size;
  const stretch = Math.min(MOST_STRETCH, (WIDTH - walls) / (span(columns, 1) + WALL - walls));
  const [w, h] = [span(columns, stretch), span(rows, 1)];

  /** @type {(x: number, y: number) => {box: Box, cell: (at: Point) => Box, rooms: (board: LaidBoard) => [string, Box][]}} */
  const at = (x, y) => {
    /** @param {Point} place */
    const cell = (place) => {
      const [column, row] = [track(columns, place.x, stretch), track(rows, place.y, 1)];
      return { x: x + column.start, y: y + row.start, w: column.size, h: row.size };
    };
    return { box: { x, y, w, h }, cell, rooms: (board) => halve(board, cell(board), stretch) };
  };
  const gaps = [...columns.keys()]
    .flatMap((x) => [...rows.keys()].map((y) => ({ x, y })))
    .filter(({ x, y }) => !laid.some((one) => one.x === x && one.y === y));
  return { w, h, at, gaps };
}

/**
 * The size of each column or row of a floor, in order.
 *
 * @param {typeof COLUMN | typeof ROW} kind
 * @param {LaidBoard[]} laid
 * @param {LaidBoard[]} sites
 */
function sizes({ axis, halves, site, board, halved }, laid, sites) {
  const indices = [...new Set([0, ...[...laid, ...sites].map((one) => one[axis])])].sort((a, b) => a - b);
  return new Map(
    indices.map((index) => {
      const here = laid.filter((one) => one[axis] === index);
      const split = here.filter(({ annex }) => annex && halves.includes(annex));
      return [index, here.length > 0 || index === 0 ? board + halved * split.length : site];
    }),
  );
}

/** @type {(sizes: Map<number, number>, index: number, stretch: number) => Track} */
const track = (sizes, index, stretch) => ({
  start: [...sizes].reduce((sum, [other, size]) => (other < index ? sum + size * stretch + WALL : sum), 0),
  size: (sizes.get(index) ?? 0) * stretch,
});

/** @type {(sizes: Map<number, number>, stretch: number) => number} */
const span = (sizes, stretch) => track(sizes, Number.POSITIVE_INFINITY, stretch).start - WALL;

/**
 * @param {LaidBoard} board
 * @param {Box} box
 * @param {number} stretch
 * @returns {[string, Box][]}
 */
function halve({ rooms: [main = "", annex = ""], annex: side }, box, stretch) {
  if (!side) return [[main, box]];
  const across = COLUMN.halves.includes(side);
  const [start, length] = across ? /** @type {const} */ (["x", "w"]) : /** @type {const} */ (["y", "h"]);
  const lesser = Math.min(across ? COLUMN.annex * stretch : ROW.annex, (box[length] - WALL) / 2);
  const greater = box[length] - WALL - lesser;
  const annexFirst = side === "n" || side === "w";
  /** @type {(from: number, size: number) => Box} */
  const part = (from, size) => ({ ...box, [start]: box[start] + from, [length]: size });
  return [
    [main, part(annexFirst ? lesser + WALL : 0, greater)],
    [annex, part(annexFirst ? 0 : greater + WALL, lesser)],
  ];
}

/**
 * The opening in the wall that two rooms share.
 *
 * @param {string[]} door
 * @param {Map<string, Box>} rooms
 * @returns {Doorway[]}
 */
function between(door, rooms) {
  const [one, other] = door.map((room) => rooms.get(room));
  if (!one || !other) return [];
  const [left, right] = [Math.max(one.x, other.x), Math.min(one.x + one.w, other.x + other.w)];
  const [top, bottom] = [Math.max(one.y, other.y), Math.min(one.y + one.h, other.y + other.h)];
  return [opening({ x: (left + right) / 2, y: (top + bottom) / 2 }, right < left, door)];
}

/** @type {(centre: Point, upright: boolean, rooms: string[]) => Doorway} */
function opening({ x, y }, upright, rooms) {
  const [w, h] = upright ? [WALL, DOOR] : [DOOR, WALL];
  return { x: x - w / 2, y: y - h / 2, w, h, upright, rooms };
}

/**
 * Each of a board's outer doors, whether or not it leads anywhere.
 *
 * @param {LaidBoard} board
 * @param {Map<string, Box>} rooms
 */
export function outerDoors(board, rooms) {
  return Object.entries(board.doors).flatMap(([side, room]) => {
    const box = rooms.get(room);
    if (!box) return [];
    const { x, y } = middle(box);
    const upright = COLUMN.halves.includes(side);
    const out = ((side === "n" || side === "w" ? -1 : 1) * ((upright ? box.w : box.h) + WALL)) / 2;
    return [opening(upright ? { x: x + out, y } : { x, y: y + out }, upright, [room])];
  });
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(box: Box) => Point} */
export const middle = ({ x, y, w, h }) => ({ x: x + w / 2, y: y + h / 2 });

/**
 * @param {string[]} one
 * @param {string[] | null | undefined} other
 */
export const sameDoor = (one, other) => one.length === 2 && one.every((room) => other?.includes(room));

/** @param {Partial<Box>} box */
export const at = ({ x = 0, y = 0, w = 0, h = 0 }) => ({ "--x": x, "--y": y, "--w": w, "--h": h });
