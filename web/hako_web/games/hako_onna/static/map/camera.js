/**
 * Keeps the action in view. The television moves in on it and draws back, by public events alone. A map that
 * is larger than its frame, as with large text, scrolls to the player's room.
 *
 * @import { Scene } from "../scene.js"
 * @import { Event } from "../types.js"
 * @import { Hunt } from "./hunt.js"
 */

import { roomOf } from "../parts/places.js";
import { fieldOf } from "../parts/tagged.js";
import { clamp, middle } from "./layout.js";

const SHOT_MS = 2600;
const ZOOM = 1.7;
/** @type {Event["type"][]} */
const WORTH_A_SHOT = ["moved", "peeked", "diary_found", "struck", "screamed", "ghosts_shown", "died"];

/** @type {WeakMap<Scene, {event?: Event, room?: string, timer?: number}>} */
const shots = new WeakMap();

/** The style that places the camera. @param {Hunt} hunt */
export function aimCamera(hunt) {
  const { scene, dock, layout, home } = hunt;
  const shot = shots.get(scene) ?? {};
  shots.set(scene, shot);
  if (scene.table.mode !== "screen") {
    const room = dock.room ?? home;
    if (room && room !== shot.room) requestAnimationFrame(() => scrollTo(room));
    shot.room = room;
    return {};
  }

  const event = scene.frame.events.findLast(({ type }) => WORTH_A_SHOT.includes(type));
  if (event && event !== shot.event) {
    clearTimeout(shot.timer);
    shot.event = event;
    shot.room = roomOf(fieldOf(event, "room") ?? fieldOf(event, "shadow") ?? "");
    shot.timer = setTimeout(() => {
      shot.room = undefined;
      scene.draw();
    }, SHOT_MS);
  }
  const subject = dock.alarm ?? (dock.shadow && roomOf(dock.shadow));
  const otherwise = scene.revealing ? hunt.ghosts.get(scene.view.ghost) : scene.underWay && shot.room;
  const box = layout.rooms.get(subject || otherwise || "");
  if (!box || scene.table.preferences.reducedMotion) return {};
  const { x, y } = middle(box);
  /** The shift that centres a point, short of showing what lies beyond the map. @param {number} share */
  const pan = (share) => `${100 * clamp(ZOOM * (0.5 - share), (1 - ZOOM) / 2, (ZOOM - 1) / 2)}%`;
  return { scale: ZOOM, translate: `${pan(x / layout.width)} ${pan(y / layout.height)}` };
}

/** Unlike `scrollIntoView`, this leaves the page where it is. @param {string} room */
function scrollTo(room) {
  const frame = document.querySelector(".map-frame");
  const [from, to] = [frame, frame?.querySelector(`.room-${room}`)].map((one) =>
    one?.getBoundingClientRect(),
  );
  if (!from || !to) return;
  frame?.scrollBy(
    Math.min(0, to.left - from.left) + Math.max(0, to.right - from.right),
    Math.min(0, to.top - from.top) + Math.max(0, to.bottom - from.bottom),
  );
}
