/**
 * The first step of her turn. With nothing in her hand, the next could only take a power back, so it is passed
 * over unless she asks for it here.
 *
 * @import { Scene } from "../scene.js"
 * @import { Action } from "../types.js"
 * @import { Dock } from "./index.js"
 */

import { t } from "../../../../static/js/kit.js";
import { button, buttons, explained } from "../parts/controls.js";
import { roomName } from "../parts/names.js";
import { figure } from "../parts/pictures.js";
import { roomOf } from "../parts/places.js";
import { prey } from "./her-move.js";

const WITHDRAW = "withdraw";

/** @param {Scene} scene */
function withdrawToggle(scene) {
  const { choice, view } = scene;
  if (view.table.hand > 0 || !view.table.slots.includes(true)) return null;
  const on = choice.card === WITHDRAW;
  const toggle = () => scene.choose({ ...choice, card: on ? undefined : WITHDRAW });
  return button(t("scream.withdraw"), toggle, WITHDRAW, { class: "button toggle", "aria-pressed": on });
}

/** @type {(scene: Scene) => Dock} */
export function screamDock(scene) {
  const { view, choice } = scene;
  const here = scene.lair;
  const room = choice.room ?? here;
  const count = view.diaries.length;
  const mayLie = scene.offers("scream").length > 1;
  const inVain = scene.whyNot("scream");
  const pays = count > 0 && !inVain;
  const draw = inVain ?? t(count > 0 ? "scream.keep" : "scream.in_vain", { count });
  /** @type {(action: Action, label: string, key: string, primary: boolean) => HTMLElement} */
  const answer = (action, label, key, primary) => {
    const play = () =>
      choice.card === WITHDRAW ? scene.act(action) : scene.autoplay.start({ type: "skip" }, action);
    return button(label, play, key, { class: ["button", primary && "primary"] });
  };
  return {
    name: "scream",
    title: t("scream.title"),
    room,
    onPlace: mayLie ? (place) => scene.choose({ ...choice, room: roomOf(place) }) : undefined,
    body: [
      explained(
        figure("her"),
        null,
        `${t(room === here ? "scream.text" : "scream.lie", { room: roomName(room) })} ${prey(scene, room)}`,
        draw,
        mayLie && t("scream.may_lie"),
      ),
      buttons(
        withdrawToggle(scene),
        answer({ type: "skip" }, t("scream.silent"), "skip", !pays),
        answer({ type: "scream", room }, t("scream.do"), "commit", pays),
      ),
    ],
  };
}
