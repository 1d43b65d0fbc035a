/**
 * The last few events, or in their place the reveal's caption; and notices.
 *
 * @import { Dock } from "../docks/index.js"
 * @import { Scene } from "../scene.js"
 */

import { h, memo, t } from "../../../../static/js/kit.js";
import { lessonFor } from "../guide.js";
import { logLines } from "../log/sentences.js";
import { openHouseInWords } from "../map/words.js";
import { glyphButton } from "../parts/controls.js";
import { logLine, openLog } from "../sheets/log.js";
import { displaceTip, tipFor } from "../tips.js";

const MOST_LINES = 12;

/**
 * @param {Scene} scene
 * @param {Dock & {onPlace: (place: string) => void}} dock
 */
export function ticker(scene, dock) {
  const { revealing, frame } = scene;
  if (revealing) {
    const { beat, progress } = revealing;
    const props = {
      class: `ticker caption tone-${beat.tone}`,
      "data-key": "caption",
      style: { "--progress": progress },
    };
    return h("div", props, h("p", { "data-key": progress, "data-notices": true }, beat.text));
  }
  const log = h("ol", { class: "log", "data-notices": true, onclick: () => openLog(scene) });
  return h(
    "div",
    { class: "ticker", "data-key": "ticker" },
    memo(log, [frame], () => lastEvents(scene)),
    glyphButton("log", t("log.title"), () => openLog(scene)),
    glyphButton("house", t("map.in_words"), () => openHouseInWords(scene, dock.onPlace)),
  );
}

/** @param {Scene} scene */
function lastEvents(scene) {
  const { view, frame } = scene;
  const left = view.rules.last_turn - view.her_turns;
  const [latest, ...earlier] = logLines(scene, frame.history, MOST_LINES).reverse().map(logLine);
  return [
    latest,
    left <= view.rules.countdown &&
      !view.reveal &&
      h("li", { class: "tone-grave", "data-key": "countdown" }, countdown(scene, left)),
    earlier,
  ];
}

/** @type {(scene: Scene, count: number) => string} */
function countdown({ isGhost }, count) {
  if (count > 0) return t(isGhost ? "band.countdown.own" : "band.countdown", { count });
  return t(isGhost ? "band.last_turn.own" : "band.last_turn");
}

/**
 * News, a lesson or a tip. It takes the place of the last events. While the player is asked something, a tip comes
 * before news that `yields`.
 *
 * @param {Scene} scene
 * @param {Dock} dock
 */
export function notice(scene, dock) {
  const news = scene.news && !scene.dismissed.has(scene.news.key) ? scene.news : null;
  const urgent = news?.yields && dock.yours && !scene.table.guide ? null : news;
  const first = dock.lesson ? (lessonFor(scene, dock) ?? news) : (urgent ?? lessonFor(scene, dock));
  if (first) displaceTip(scene);
  const shown = first ?? (dock.lesson ? null : tipFor(scene, dock)) ?? news;
  if (!shown) return null;
  const text = h("p", { "data-notices": true }, h("strong", {}, shown.title), " ", shown.lines.join(" "));
  const dismiss = glyphButton("check", t("band.got_it"), () => scene.dismiss(shown.key));
  return h(
    "div",
    { class: "notice-place", "data-key": shown.key },
    h("div", { class: "notice" }, text, dismiss),
  );
}
