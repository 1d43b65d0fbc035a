/**
 * The first step of her turn.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { t } from "../../../../static/js/kit.js";
import { actButton, buttons, explained } from "../parts/controls.js";
import { roomName } from "../parts/names.js";
import { figure } from "../parts/pictures.js";
import { roomOf } from "../parts/places.js";
import { prey } from "./her-move.js";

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
  return {
    name: "scream",
    title: t("scream.title"),
    room,
    onPlace: mayLie ? (place) => scene.choose({ room: roomOf(place) }) : undefined,
    body: [
      explained(
        figure("her"),
        null,
        `${t(room === here ? "scream.text" : "scream.lie", { room: roomName(room) })} ${prey(scene, room)}`,
        draw,
        mayLie && t("scream.may_lie"),
      ),
      buttons(
        actButton(scene, scene.offer("skip"), t("scream.silent"), { primary: !pays }),
        actButton(scene, scene.offer("scream", { room }), t("scream.do"), {
          primary: pays,
          key: "commit",
        }),
      ),
    ],
  };
}
