/**
 * The guided first game: a short lesson the first time that each dock appears, and for a visitor the way to
 * lay her to rest. The view's `guide` says what the next step is.
 *
 * @import { Dock } from "./docks/index.js"
 * @import { Scene } from "./scene.js"
 */

import { announce, h, has, t } from "../../../static/js/kit.js";
import { placeWords, roomName } from "./parts/names.js";

/** These are too short to read in, so their lessons come back until they are dismissed. */
const WAITS = ["watch", "plot", "closed_eyes"];

/** @type {WeakMap<Scene, string>} */
const onScreen = new WeakMap();

/**
 * Points the way, with the instruction at the top and the one room that glows. Every offer stays open.
 *
 * @param {Scene} scene
 * @param {Dock} dock
 * @returns {Dock}
 */
export function guided(scene, dock) {
  const { guide, reasons } = scene.view;
  if (!guide || dock.name !== "act" || reasons.main) return dock;
  const { step: lesson, shadow, room } = guide;
  if (room) return { ...dock, lesson, title: t("act.go", { room: roomName(room) }), lit: [room] };
  if (shadow && scene.offer("peek", { shadow }))
    return { ...dock, lesson, title: t("act.open", placeWords(shadow)), lit: [] };
  return { ...dock, lesson };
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
  const cards = view.rules.sound_cards.join(", ");
  const text = t(`lesson.${name}`, {
    limit,
    turns,
    cards,
    room: view.guide ? roomName(view.guide.bones) : "",
  });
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
