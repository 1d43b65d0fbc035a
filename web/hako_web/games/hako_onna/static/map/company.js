/**
 * Who and what stands on a room's floor.
 *
 * @import { Settled, Touched } from "./room.js"
 */

import { h } from "../../../../static/js/kit.js";
import { finger, fixture, pawnPicture, seatColour, sign, token, trapPicture } from "../parts/pictures.js";
import { middle } from "./layout.js";

/** @type {(name: string, picture: Element, style?: object) => Element} */
const standing = (name, picture, style) => h("span", { class: name, style }, picture);

/**
 * @param {Settled} settled
 * @param {string} room
 * @param {Touched} touched
 */
export function company(settled, room, touched) {
  const { scene, scream, ghosts } = settled;
  const { view, revealing } = scene;
  const here = view.visitors
    .filter((visitor) => (revealing ? revealing.beat.rooms[visitor.seat] : visitor.room) === room)
    .map(({ seat }) => seat);
  const traps = touched.traps.filter(({ place, seat = -1 }) => place === room || here.includes(seat));
  return [
    scream?.room === room && standing("echo", sign("scream")),
    ...[...ghosts].filter(([, lair]) => lair === room).map(([seat]) => ghost(settled, seat)),
    ...here.map((seat) => pawn(settled, seat, room)),
    touched.prey !== undefined && target(touched.prey),
    ...traps.map(({ power }) => standing("trap", trapPicture(power))),
    view.ringing && room === view.rules.telephone && standing("ringing", fixture("telephone")),
    touched.goal && standing("goal", sign("flag")),
    ...touched.pointing.filter(([, { place }]) => place === room).map(finger),
  ].filter((figure) => figure !== false);
}

/** One mark, with a slice in each visitor's colour. @param {number[]} seats */
function target(seats) {
  const slices = seats.map((seat, n) => `${seatColour(seat)["--seat"]} 0 ${(n + 1) / seats.length}turn`);
  return standing("threat", sign("threat"), { "--slices": slices.join(", ") });
}

/**
 * @param {Settled} settled
 * @param {number} seat
 */
function ghost({ scene: { view } }, seat) {
  const classes = ["spectre", seat === view.ghost && "hers", seat === view.seat && "own"];
  return h("span", { class: classes, "data-key": `ghost-${seat}` }, token(view, seat, "ghost"));
}

/**
 * A pawn that has just arrived walks in from the side that it came by.
 *
 * @param {Settled} settled
 * @param {number} seat
 * @param {string} room
 */
function pawn({ scene, layout, recent }, seat, room) {
  const { view, frame, declared, underWay } = scene;
  const active = underWay && seat === view.turn.seat && !view.phase.type.startsWith("her_");
  const [from, to] = [recent.walks.get(seat)?.at(-2) ?? room, room].map((name) => {
    const box = layout.rooms.get(name);
    return box ? middle(box) : { x: 0, y: 0 };
  });
  const walking = active && ["go", "step"].includes((frame.pending ?? declared)?.type ?? "");
  return h(
    "span",
    {
      class: ["pawn", active && "active", seat === view.seat && "own", walking && "walking"],
      "data-key": `pawn-${seat}`,
      style: {
        ...seatColour(seat),
        "--from-x": Math.sign((from?.x ?? 0) - (to?.x ?? 0)),
        "--from-y": Math.sign((from?.y ?? 0) - (to?.y ?? 0)),
      },
    },
    pawnPicture(seat),
  );
}
