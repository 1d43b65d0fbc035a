/**
 * What moves over the map.
 *
 * @import { Scene } from "../scene.js"
 * @import { Layout } from "./layout.js"
 */

import { h, svg } from "../../../../static/js/kit.js";
import { seatColour, token } from "../parts/pictures.js";
import { roomOf } from "../parts/places.js";
import { at } from "./layout.js";

const SHOULDERS = 0.2;
/** How far a declared move takes a pawn while she may still interrupt it. */
const THRESHOLD = 0.42;

/**
 * @param {Layout} layout
 * @param {string} room
 */
function centre(layout, room) {
  const { x = 0, y = 0, w = 0, h = 0 } = layout.rooms.get(room) ?? {};
  // Pawns stand on the floor before the furniture, or beside it in a low room.
  return h < 0.7
    ? { x: x + w * 0.8, y: y + h / 2 - 0.02, w: w * 0.4 }
    : { x: x + w * (w < 0.5 ? 0.4 : 0.5), y: y + h - 0.31, w };
}

/**
 * Where the active pawn is heading, from the moment of the tap.
 *
 * @param {Scene} scene
 */
function heading({ frame, declared }) {
  const intent = frame.pending ?? declared;
  return intent?.type === "go" ? intent.room : null;
}

/**
 * @param {Scene} scene
 * @param {Layout} layout
 */
export function pawns(scene, layout) {
  const { view, revealing } = scene;
  const standing = view.visitors
    .map(({ seat, room }) => ({ seat, room: revealing ? revealing.beat.rooms[seat] : room }))
    .filter(({ room }) => room && layout.rooms.has(room));
  return standing.map(({ seat, room }) => {
    const company = standing.filter((other) => other.room === room).map((other) => other.seat);
    let { x, y, w } = centre(layout, room ?? "");
    x += (company.indexOf(seat) - (company.length - 1) / 2) * Math.min(SHOULDERS, (0.8 * w) / company.length);
    const active = seat === view.turn.seat && !view.reveal && !view.phase.type.startsWith("her_");
    const goal = active && heading(scene);
    if (goal) {
      const there = centre(layout, goal);
      const share = view.house.stairs.some((ends) => ends.includes(goal) && ends.includes(room ?? ""))
        ? 0.1
        : THRESHOLD;
      [x, y] = [x + (there.x - x) * share, y + (there.y - y) * share];
    }
    const classes = [
      "pawn",
      active && "active",
      company.length > 2 && "crowded",
      seat === view.seat && "own",
      goal && "walking",
    ];
    return h(
      "span",
      { class: classes, "data-key": `pawn-${seat}`, style: { ...at({ x, y }), ...seatColour(seat) } },
      token(view, seat, "pawn"),
    );
  });
}

/**
 * During the reveal, the way that she has come.
 *
 * @param {Scene} scene
 * @param {Layout} layout
 */
export function herPath({ revealing, view }, layout) {
  if (!revealing) return null;
  const stops = revealing.beat.path.map((shadow) => centre(layout, roomOf(shadow)));
  const here = stops.at(-1);
  return [
    svg(
      "svg",
      { class: "her-path", viewBox: `0 0 ${layout.width} ${layout.height}`, preserveAspectRatio: "none" },
      svg("polyline", { points: stops.map(({ x, y }) => `${x},${y}`).join(" ") }),
    ),
    here &&
      h(
        "span",
        { class: "pawn spectre", "data-key": "spectre", style: at({ x: here.x, y: here.y - 0.08 }) },
        token(view, view.ghost),
      ),
  ];
}
