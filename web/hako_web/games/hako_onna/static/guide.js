/**
 * The guided first game: a short lesson the first time that each dock appears, and for a visitor the way to
 * lay her to rest. The engine's `rules/lesson.py` deals the opening that it describes.
 *
 * @import { Dock } from "./docks/index.js"
 * @import { Scene } from "./scene.js"
 */

import { announce, h, has, t } from "../../../static/js/kit.js";
import { placeWords, roomName } from "./parts/names.js";
import { roomOf } from "./parts/places.js";

const MARY = "entrance_hall/1";
const BONES = "bathroom/1";

/** These are too short to read in, so their lessons come back until they are dismissed. */
const WAITS = ["watch", "plot", "closed_eyes"];

/** @type {WeakMap<Scene, string>} */
const onScreen = new WeakMap();

/**
 * The shadow that a guided visitor should look in next. There is none once Mary has gone from hers.
 *
 * @param {Scene} scene
 */
function goalOf({ view }) {
  if (view.own?.tiles.includes("mary")) return BONES;
  return (view.notes.marks[MARY]?.tile ?? "mary") === "mary" ? MARY : null;
}

/**
 * @param {Scene} scene
 * @param {string} goal
 * @returns {string | undefined} The room in reach that is nearest to the goal.
 */
function wayTo(scene, goal) {
  const { doors, stairs } = scene.view.house;
  const reached = new Set([goal]);
  for (const room of reached) {
    if (scene.offer("go", { room })) return room;
    for (const ends of [...doors, ...stairs]) {
      if (ends.includes(room)) reached.add(ends[0]).add(ends[1]);
    }
  }
  return undefined;
}

/**
 * Points the way, with the instruction at the top and the one room that glows. Every offer stays open.
 *
 * @param {Scene} scene
 * @param {Dock} dock
 * @returns {Dock}
 */
export function guided(scene, dock) {
  const { view, table } = scene;
  if (table.guide !== "other" || dock.name !== "act" || view.reasons.main) return dock;
  const goal = goalOf(scene);
  if (!goal) return { ...dock, lesson: "astray" };
  if (scene.visitor(view.seat)?.room === roomOf(goal)) {
    const lesson = goal === MARY ? "mary" : "bones_here";
    return { ...dock, lesson, title: t("act.open", placeWords(goal)), lit: [] };
  }
  const room = wayTo(scene, roomOf(goal));
  if (!room) return dock;
  const lesson = goal === MARY ? "back" : "carry";
  return { ...dock, lesson, title: t("act.go", { room: roomName(room) }), lit: [room] };
}

/**
 * A lesson stays until it is dismissed or its dock is left.
 *
 * @param {Scene} scene
 * @param {Dock} dock
 * @returns {Scene["news"]}
 */
export function lessonFor(scene, dock) {
  const { table, view } = scene;
  if (!table.guide || view.reveal) return null;
  const name = dock.lesson ?? dock.name;
  const previous = onScreen.get(scene);
  if (previous && previous !== name && !WAITS.includes(previous)) scene.dismissed.add(`lesson-${previous}`);
  if (!has(`lesson.${name}`) || scene.dismissed.has(`lesson-${name}`)) return null;
  const { noise_at: limit, last_turn: turns } = view.rules;
  const text = t(`lesson.${name}`, { limit, turns, room: roomName(roomOf(BONES)) });
  if (previous !== name) announce(text);
  onScreen.set(scene, name);
  return { key: `lesson-${name}`, title: t("lesson.title"), lines: [text] };
}

/** The guide's last word. @param {Scene} scene */
export function whatARealGameAdds({ table }) {
  if (!table.guide) return null;
  const own = ["search", "friends"].map((point) => t(`real_game.${table.guide}.${point}`));
  const points = [t("real_game.night"), ...own].map((point) => h("li", {}, point));
  return [h("h3", {}, t("real_game.title")), h("ul", { class: "facts" }, points)];
}
