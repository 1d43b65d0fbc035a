/**
 * The guided first game: a short lesson the first time that each dock appears, on the real game.
 *
 * @import { Dock } from "./docks/index.js"
 * @import { Scene } from "./scene.js"
 */

import { has, t } from "../../../static/js/kit.js";

/** The lessons that make up each side's course. Other docks may have a lesson too. */
const COURSES = {
  lead: ["code", "weakness", "first_power", "bones", "first_room", "hide", "plot", "scream", "set", "enter"],
  other: ["flip", "act", "peek", "watch", "closed_eyes"],
};

/** @type {WeakMap<Scene, string>} */
const onScreen = new WeakMap();

/**
 * A lesson stays until it is dismissed or its dock is left.
 *
 * @param {Scene} scene
 * @param {Dock} dock
 * @returns {Scene["news"]}
 */
export function lessonFor(scene, dock) {
  const { guide } = scene.table;
  if (!guide || scene.view.reveal) return null;
  const course = COURSES[guide === "lead" ? "lead" : "other"];
  /** @param {string} name */
  const learnt = (name) => scene.dismissed.has(`lesson-${name}`);
  const previous = onScreen.get(scene);
  // The waits between moves are too short to read in, so their lessons stay until they are dismissed.
  if (previous && previous !== dock.name && !["watch", "plot", "closed_eyes", "done"].includes(previous)) {
    scene.dismissed.add(`lesson-${previous}`);
  }
  const fresh = has(`lesson.${dock.name}`) && !learnt(dock.name);
  const name = fresh ? dock.name : course.every(learnt) && !learnt("done") && "done";
  if (!name) return null;
  onScreen.set(scene, name);
  const lines = [t(`lesson.${name}`, { limit: scene.view.rules.noise_at })];
  return { key: `lesson-${name}`, title: t("lesson.title"), lines };
}
