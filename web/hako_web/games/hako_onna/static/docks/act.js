/**
 * The main action: touch a shadow here or a room in reach, then commit.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { t } from "../../../../static/js/kit.js";
import { sameDoor } from "../map/layout.js";
import { button, buttons, commitButton } from "../parts/controls.js";
import { placeWords, roomName } from "../parts/names.js";
import { roomOf } from "../parts/places.js";
import { shadowRow } from "../parts/shadows.js";
import { openMore } from "../sheets/more.js";
import { openShadow } from "../sheets/place.js";

/**
 * @param {Scene} scene
 * @returns {Dock}
 */
export function actDock(scene) {
  const { view, choice } = scene;
  const here = scene.visitor(view.seat)?.room ?? "";
  const room = choice.room ?? here;
  /** @param {string} place */
  const onPlace = (place) => {
    const [room, shadow] = [roomOf(place), place.includes("/") ? place : undefined];
    const again = shadow && room === (choice.room ?? here) && (shadow === choice.shadow || room !== here);
    if (again) openShadow(scene, shadow);
    else scene.choose({ room, shadow: room === here ? shadow : undefined });
  };
  /** @param {string} shadow */
  const peek = (shadow) => scene.offer("peek", { shadow, goggles: undefined });
  return {
    name: "act",
    title: t(`act.title.${view.reasons.main ?? "free"}`),
    lit: scene.offers("go").map((go) => go.room),
    room: choice.room,
    onPlace,
    body: [
      shadowRow(
        scene,
        room,
        onPlace,
        room === here
          ? { chosen: [choice.shadow], open: peek }
          : { caption: t("shadow.over_there", { room: roomName(room) }) },
      ),
      buttons(
        button(t("act.more"), () => openMore(scene), "more"),
        room === here ? openButton(scene, choice.shadow && peek(choice.shadow)) : goButton(scene, here, room),
      ),
    ],
  };
}

/**
 * @param {Scene} scene
 * @param {import("../types.js").Peek | undefined | ""} peek
 */
function openButton(scene, peek) {
  const { shadow } = scene.choice;
  if (!shadow) return commitButton(scene, undefined, t("act.choose"), t("act.choose.how"));
  if (peek) return commitButton(scene, peek, t("act.open", placeWords(shadow)));
  const why = scene.view.table.shadows[shadow] === 0 ? t("why.bare") : scene.whyNot("main");
  return commitButton(scene, undefined, why ?? t("why.not_now"), why);
}

/**
 * @param {Scene} scene
 * @param {string} here
 * @param {string} room
 */
function goButton(scene, here, room) {
  const go = scene.offer("go", { room });
  if (go) return commitButton(scene, go, t("act.go", { room: roomName(room) }));
  const { house, table } = scene.view;
  const beside = [...house.doors, ...house.stairs].some((way) => sameDoor([here, room], way));
  const obstacle = sameDoor([here, room], table.barrier) ? t("why.barred") : scene.whyNot("main");
  const why = beside ? (obstacle ?? t("why.not_now")) : t("why.too_far", { room: roomName(room) });
  return commitButton(scene, undefined, why, why);
}
