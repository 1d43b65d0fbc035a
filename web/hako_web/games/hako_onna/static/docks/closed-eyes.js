/**
 * Her turn, as visitors sit through it.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { lastScream } from "../log/news.js";
import { gloss } from "../parts/controls.js";
import { roomName, say } from "../parts/names.js";
import { figure } from "../parts/pictures.js";

/** @type {(scene: Scene) => Dock} */
export function closedEyesDock(scene) {
  const { view, frame } = scene;
  const alarm = lastScream(frame.history);
  const alive = view.visitors.some(({ seat, room }) => seat === view.turn.seat && room);
  const cause = view.turn.again ? (alive ? "noise" : "death") : "time_out";
  return {
    name: "closed_eyes",
    title: t("eyes.title"),
    dark: true,
    alarm,
    body: [
      h("div", { class: "closed-eyes" }, figure("eyes-closed")),
      h(
        "p",
        { class: "omen" },
        alarm ? t("eyes.scream", { room: roomName(alarm) }) : t(`eyes.${view.phase.type}`),
      ),
      gloss(say(scene, `eyes.after.${cause}`, view.turn.seat)),
    ],
  };
}
