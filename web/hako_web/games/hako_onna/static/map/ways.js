/**
 * The ways between rooms, and who has taken or will take them.
 *
 * @import { Hunt } from "./hunt.js"
 * @import { Doorway, Point } from "./layout.js"
 */

import { h, svg } from "../../../../static/js/kit.js";
import { seatColour } from "../parts/pictures.js";
import { roomOf } from "../parts/places.js";
import { at, middle, outerDoors, sameDoor } from "./layout.js";
import { steps } from "./stairs.js";

/** In the layout's units. */
const INSIDE_DOOR = 14;

/** @type {(hunt: Hunt, rooms: string[]) => boolean} Whether the player could go through it now. */
const leadsOn = ({ home, reach }, rooms) =>
  rooms.includes(home) && rooms.some((room) => room !== home && reach.includes(room));

/** @param {Hunt} hunt */
export function doorways(hunt) {
  const { scene, dock, layout, home } = hunt;
  const { house, table, phase } = scene.view;
  const blind = phase.type === "building" ? house.boards.flatMap((one) => outerDoors(one, layout.rooms)) : [];
  const barrier = scene.revealing ? null : table.barrier;
  const here = layout.rooms.get(home);
  return [
    ...blind.map((way) => doorway(way)),
    ...layout.doorways.map((way) => {
      if (sameDoor(way.rooms, barrier) || sameDoor(way.rooms, dock.door)) return doorway(way, "barred");
      if (!here || !leadsOn(hunt, way.rooms)) return doorway(way);
      return doorway(way, (way.upright ? way.x < here.x : way.y < here.y) ? "onward back" : "onward");
    }),
  ];
}

/**
 * @param {Doorway} way
 * @param {string} [state]
 */
export function doorway(way, state) {
  const classes = ["doorway", way.upright && "upright", way.rooms.length < 2 && "blind", state];
  return h("span", { class: classes, style: at(way) });
}

/** Stairs, footprints since the player's last turn, the next step of a planned walk, and in the reveal her path. @param {Hunt} hunt */
export function lines(hunt) {
  const { scene, dock, layout, recent } = hunt;
  /** @type {(name: string, rooms: string[] | undefined, seat?: number) => Element | undefined} */
  const trail = (name, rooms, seat) =>
    rooms &&
    svg("polyline", {
      class: name,
      "data-key": `${name}-${seat}`,
      points: points(name === "footprints" ? trimmed(course(hunt, rooms)) : course(hunt, rooms)),
      style: seat === undefined ? {} : seatColour(seat),
    });
  const { seat } = scene.view.turn;
  const intent = scene.frame.pending ?? scene.declared;
  const from = scene.visitor(seat)?.room;
  return svg(
    "svg",
    { class: "lines", viewBox: `0 0 ${layout.width} ${layout.height}`, preserveAspectRatio: "none" },
    hunt.stairs.map(({ rooms, ladders, flights, stoops }) =>
      svg(
        "g",
        { class: ["stairs", leadsOn(hunt, rooms) && "onward"] },
        ladders.map((ladder) => svg("polyline", { points: points(ladder) })),
        [...flights, ...stoops].map((flight) => svg("path", { d: steps(flight) })),
      ),
    ),
    [...recent.walks].map(([walker, rooms]) => trail("footprints", rooms, walker)),
    trail("planned-walk", dock.route?.slice(0, 2)),
    from && (intent?.type === "go" || intent?.type === "step") && trail("heading", [from, intent.room], seat),
    trail("her-path", scene.revealing?.beat.path.map(roomOf)),
  );
}

/** @type {(course: Point[]) => string} */
const points = (course) => course.map(({ x, y }) => `${x},${y}`).join(" ");

/** Begins and ends a course just inside its doors, short of the marks and pawns. @param {Point[]} course */
function trimmed(course) {
  return course.map((point, n) => {
    const door = n === 0 ? course[1] : n === course.length - 1 && course[n - 1];
    if (!door || course.length < 3) return point;
    const share = Math.min(1, INSIDE_DOOR / Math.hypot(point.x - door.x, point.y - door.y));
    return { x: door.x + share * (point.x - door.x), y: door.y + share * (point.y - door.y) };
  });
}

/**
 * From room to room, by the door or stairs between each two if there are any.
 *
 * @param {Hunt} hunt
 * @param {string[]} rooms
 */
function course({ layout, stairs }, rooms) {
  return rooms.flatMap((room, n) => {
    const box = layout.rooms.get(room);
    const ends = [rooms[n - 1] ?? "", room];
    const door = layout.doorways.find((way) => sameDoor(way.rooms, ends));
    const climb = stairs.find((way) => sameDoor(way.rooms, ends));
    const climbed = climb?.rooms[0] === room ? [...climb.course].reverse() : (climb?.course ?? []);
    return [...(door ? [middle(door)] : climbed), ...(box ? [middle(box)] : [])];
  });
}
