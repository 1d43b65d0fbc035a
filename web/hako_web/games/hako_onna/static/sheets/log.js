/** @import { Scene } from "../scene.js" */

import { h, t } from "../../../../static/js/kit.js";
import { logLines } from "../log/sentences.js";

/** @param {{text: string, tone: string, at: number}} line */
export const logLine = ({ text, tone, at }) => h("li", { class: `tone-${tone}`, "data-key": at }, text);

/** The whole log, the latest line first. @param {Scene} scene */
export function openLog(scene) {
  scene.openSheet(t("log.title"), () => [
    h("ol", { class: "log", reversed: true }, logLines(scene, scene.frame.history).reverse().map(logLine)),
  ]);
}
