/**
 * Where everything lies on the map, in units of one board: upstairs on top, the ground floor below, and the
 * Basement in a spare cell.
 *
 * @import { HouseView as House, LaidBoard as Board, Side } from "../types.js"
 * @typedef {{x: number, y: number, w: number, h: number}} Box
 * @typedef {{x: number, y: number, upright: boolean, rooms: string[], open: boolean}} Doorway
 * @typedef {ReturnType<typeof layOut>} Layout
 */

/** The strip above each floor, for its roof and its name. */
const EAVE = 0.16;
const ANNEX = 0.4;
const LEAST_COLUMNS = 3;

/** @type {Record<Side, [number, number]>} The middle of each side. */
const MIDDLE = { n: [0.5, 0], e: [1, 0.5], s: [0.5, 1], w: [0, 0.5] };

/** @param {House} house */
export function layOut(house) {
  const all = [...house.boards, ...house.previews];
  const upper = extent(all, "upper");
  const ground = extent(all, "ground");
  const groundTop = upper.rows + (upper.rows ? 2 : 1) * EAVE;
  let columns = Math.max(upper.columns, ground.columns, LEAST_COLUMNS);
  const floors = {
    upper: { ...upper, x: Math.floor((columns - upper.columns) / 2), y: EAVE },
    ground: { ...ground, x: Math.floor((columns - ground.columns) / 2), y: groundTop },
  };
  /** @param {Board} board */
  const onFloor = (board) => {
    const floor = board.floor === "upper" ? floors.upper : floors.ground;
    return { x: floor.x + board.x - floor.left, y: floor.y + (board.y - floor.top), w: 1, h: 1 };
  };

  const taken = all.filter((board) => board.floor !== "basement").map(onFloor);
  const rows = [...range(ground.rows).map((row) => groundTop + row)].reverse();
  const spare = [...rows, ...range(upper.rows).map((row) => EAVE + row)]
    .flatMap((y) => range(columns).map((x) => ({ x, y })))
    .find(({ x, y }) => !taken.some((box) => box.x === x && box.y === y));
  const cellar = spare ?? { x: columns++, y: rows[0] ?? groundTop };
  /** @type {(board: Board) => Box} */
  const boxOf = (board) =>
    board.floor === "basement"
      ? { x: cellar.x + 0.03, y: cellar.y + 0.04, w: 0.94, h: 0.92 }
      : onFloor(board);

  const built = house.boards.filter((board) => board.floor !== "basement").map(onFloor);
  /** @param {Box} box */
  const underSky = (box) =>
    ![...taken, cellar].some(({ x, y }) => x === box.x && Math.abs(y + 1 - box.y) < EAVE / 2);

  const labels = [{ floor: "ground", x: floors.ground.x, y: groundTop - EAVE }];
  if (upper.rows) labels.push({ floor: "upper", x: floors.upper.x, y: 0 });
  if (house.boards.some(({ floor }) => floor === "basement"))
    labels.push({ floor: "basement", x: cellar.x + 0.04, y: cellar.y + 0.04 });
  return {
    width: columns,
    height: groundTop + Math.max(ground.rows, 1),
    labels,
    roofs: built.filter(underSky).map((box) => ({ ...box, y: box.y - EAVE, h: EAVE })),
    boxOf,
    rooms: new Map(house.boards.flatMap((board) => roomBoxes(board, boxOf(board)))),
    doorways: house.boards.flatMap((board) => doorways(board, boxOf(board), house)),
  };
}

/** @param {number} length */
const range = (length) => Array.from({ length }, (_, n) => n);

/**
 * @param {Board[]} boards
 * @param {string} floor
 */
function extent(boards, floor) {
  const own = boards.filter((board) => board.floor === floor);
  if (!own.length) return { left: 0, top: 0, columns: 0, rows: 0 };
  const xs = own.map((board) => board.x);
  const ys = own.map((board) => board.y);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, columns: Math.max(...xs) - left + 1, rows: Math.max(...ys) - top + 1 };
}

/**
 * @param {Board} board
 * @param {Box} box
 * @returns {[string, Box][]}
 */
export function roomBoxes({ rooms: [main = "", annex = ""], annex: side }, box) {
  if (!side) return [[main, box]];
  const [start, length] = side === "e" || side === "w" ? /** @type {const} */ (["x", "w"]) : ["y", "h"];
  const annexFirst = side === "n" || side === "w";
  /** @type {(from: number, share: number) => Box} */
  const part = (from, share) => ({
    ...box,
    [start]: (start === "x" ? box.x : box.y) + from,
    [length]: share,
  });
  return [
    [main, part(annexFirst ? ANNEX : 0, 1 - ANNEX)],
    [annex, part(annexFirst ? 0 : 1 - ANNEX, ANNEX)],
  ];
}

/**
 * A board's doors, the one to its annex included. A door is open if the engine lists it as a passage.
 *
 * @param {Board} board
 * @param {Box} box
 * @param {House} house
 * @returns {Doorway[]}
 */
export function doorways(board, box, house) {
  const outer = /** @type {[Side, string][]} */ (Object.entries(board.doors)).map(([side, room]) => {
    const [dx, dy] = MIDDLE[side];
    const beyond = house.boards.find(
      ({ floor, x, y }) => floor === board.floor && x === board.x + 2 * dx - 1 && y === board.y + 2 * dy - 1,
    );
    const passage = house.doors.find(
      (door) => door.includes(room) && beyond?.rooms.some((other) => door.includes(other)),
    );
    return {
      x: box.x + dx,
      y: box.y + dy,
      upright: dy === 0.5,
      rooms: passage ?? [room],
      open: Boolean(passage),
    };
  });
  if (!board.annex) return outer;
  const [dx, dy] = MIDDLE[board.annex].map((middle) => 0.5 + (middle - 0.5) * (1 - 2 * ANNEX));
  const inner = {
    x: box.x + (dx ?? 0),
    y: box.y + (dy ?? 0),
    upright: dy === 0.5,
    rooms: board.rooms,
    open: true,
  };
  return [...outer, inner];
}

/**
 * @param {string[]} one
 * @param {string[] | null | undefined} other
 */
export const sameDoor = (one, other) => one.length === 2 && one.every((room) => other?.includes(room));

/** @param {Partial<Box>} box */
export const at = ({ x = 0, y = 0, w = 0, h = 0 }) => ({ "--x": x, "--y": y, "--w": w, "--h": h });
