/**
 * The fabric of the house: earth, walls, roofs, and each room's backdrop with its light and its decay.
 *
 * @import { Hunt } from "./hunt.js"
 * @import { Box } from "./layout.js"
 */

import { h, memo, t } from "../../../../static/js/kit.js";
import { blight, figure, roomBackdrop } from "../parts/pictures.js";
import { at, WALL } from "./layout.js";

/** What creeps over each room in turn, as the house decays. */
const BLIGHTS = ["cracks", "hair", "handprint"];
const NAME_WIDTH = 84;
const LEAST_FACE = 50;

/** @param {Hunt} hunt */
export function building(hunt) {
  return [
    memo(h("div"), [hunt.scene.frame], () => shell(hunt)),
    ...[...hunt.layout.rooms].map(([name, box], n) => backdrop(hunt, name, box, n)),
  ];
}

/** @param {Hunt} hunt */
function shell(hunt) {
  const { layout, scene } = hunt;
  const { upper, ground, basement } = layout.floors;
  const roofed = scene.view.house.boards.some(({ floor }) => floor === "upper");
  /** @type {(name: string, box: Box) => Element} */
  const part = (name, box) => h("span", { class: name, "data-key": name, style: at(box) });
  return [
    part("earth", layout.earth),
    part("storey storey-basement", basement),
    part("storey storey-ground", ground),
    roofed && part("storey storey-upper", upper),
    watcher(hunt),
    roofed && floorName(hunt, "upper"),
    floorName(hunt, "ground"),
  ];
}

/** @type {(box: Box) => number} The width of the largest face that fits. */
const faceIn = ({ w, h: height }) => Math.min(w, 2 * height);

/** As a noise comes nearer, her eyes open in the widest dark that the house has. @param {Hunt} hunt */
function watcher({ scene, layout }) {
  const dark = layout.voids.reduce((best, one) => (faceIn(one) > faceIn(best) ? one : best));
  if (!scene.underWay || scene.table.preferences.gentle || faceIn(dark) < LEAST_FACE) return null;
  const style = at(dark);
  return h("span", { class: "watcher", "data-key": "watcher", style }, figure("her-eyes"));
}

/**
 * It is written on the roof, in the first stretch that the stairs leave free for it, or else the longest.
 *
 * @param {Hunt} hunt
 * @param {"upper" | "ground"} floor
 */
function floorName({ layout, stairs }, floor) {
  const box = layout.floors[floor];
  const crossings = stairs
    .flatMap(({ flights }) => flights.filter(([top]) => top && top.y < box.y))
    .map((flight) => flight.map(({ x }) => x))
    .map((xs) => ({ from: Math.min(...xs) - WALL / 2, to: Math.max(...xs) + WALL }));
  const stretches = [box.x, ...crossings.map(({ to }) => to), 0].map((x) => {
    const ahead = crossings.filter(({ to }) => to > x).map(({ from }) => from);
    return { x, w: Math.min(NAME_WIDTH, ...[...ahead, layout.width].map((end) => end - x)) };
  });
  const stretch = stretches.reduce((best, one) => (one.w > best.w ? one : best));
  const name = t(floor === "ground" && stretch.w < NAME_WIDTH ? "map.short.ground" : `floor.${floor}`);
  const style = at({ ...box, ...stretch });
  return h("span", { class: "floor-name", "data-key": floor, style }, h("b", {}, name));
}

/**
 * @param {Hunt} hunt
 * @param {string} name
 * @param {Box} box
 * @param {number} index
 */
function backdrop({ scene, dock, home, reach, scream, decay, layout }, name, box, index) {
  const { view, revealing } = scene;
  const classes = [
    "backdrop",
    view.visitors.some(({ seat, room }) => (revealing ? revealing.beat.rooms[seat] : room) === name) &&
      "occupied",
    name === home && "home",
    reach.includes(name) && "near",
    name === dock.room && "chosen",
    name === scream?.room && "screamed",
    name === dock.alarm && "alarm",
  ];
  // Rooms rot one after another, in an order that has nothing to do with where she is.
  const lag = ((index * 7) % layout.rooms.size) / layout.rooms.size;
  const blights = BLIGHTS.slice(0, Math.floor(decay * BLIGHTS.length + lag * Math.min(1, decay * 4)));
  if (view.visitors.some(({ died_in }) => died_in === name) && !revealing) blights.push("blood");
  const props = { class: classes, "data-key": `backdrop-${name}`, style: { ...at(box), "--lag": lag } };
  return memo(h("span", props), blights, () => [roomBackdrop(name), blights.map(blight)]);
}
