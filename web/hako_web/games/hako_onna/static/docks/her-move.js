/**
 * Moving, for her and for a Hakobito: enter a room, see its tiles, hide.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { h, list, t } from "../../../../static/js/kit.js";
import { actButton, buttons, commitButton, explained } from "../parts/controls.js";
import { placeWords, roomName } from "../parts/names.js";
import { token } from "../parts/pictures.js";
import { roomOf } from "../parts/places.js";
import { shadowRow } from "../parts/shadows.js";
import { openShadow } from "../sheets/place.js";
import { lacksTrap, trapsButton } from "../sheets/traps.js";
import { setUpForMe, steps } from "./her-steps.js";

/**
 * @param {Scene} scene
 * @param {string | undefined} shadow
 */
export function turnDownButton(scene, shadow) {
  const action = shadow && scene.offer("turn_down", { shadow });
  return action && actButton(scene, action, t("hide.turn_down"));
}

/**
 * Whom a ghost in this room would threaten.
 *
 * @param {Scene} scene
 * @param {string} room
 */
export function prey({ view, table }, room) {
  const near = view.her_side?.threats[room] ?? [];
  const inside = near.filter((seat) => view.visitors.some((one) => one.seat === seat && one.room === room));
  const names = list((inside.length > 0 ? inside : near).map(table.name));
  return t(inside.length > 0 ? "prey.inside" : near.length > 0 ? "prey.near" : "prey.none", { names });
}

/** Her set-up's steps, or on a hunt her prey. @type {(scene: Scene, room?: string) => import("../types.js").Child} */
const bearings = (scene, room) =>
  settingUp(scene) ? steps(scene) : room && h("p", { class: "gloss row-caption prey" }, prey(scene, room));

/** @param {Scene} scene */
const settingUp = (scene) => scene.view.phase.type === "her_setup";

/** Where this ghost planned to hide, which is chosen for it until it touches something else. @param {Scene} scene */
const planned = ({ view }) => (view.seat === null ? undefined : view.her_side?.plans[view.seat]);

/**
 * @param {Scene} scene
 * @param {string | undefined} room
 */
function enterButton(scene, room) {
  const enter = room ? scene.offer("enter", { room }) : undefined;
  const idle = room ? t("enter.too_far", { room: roomName(room) }) : t("do.touch_lit_room");
  if (!enter) return commitButton(scene, undefined, idle, idle);
  return commitButton(
    scene,
    enter,
    t(room === scene.lair ? "enter.again" : "enter.do", { room: roomName(enter.room) }),
  );
}

/** @type {(scene: Scene) => Dock} */
export function enterDock(scene) {
  const { view } = scene;
  const lit = scene.offers("enter").map((enter) => enter.room);
  const room = scene.choice.room ?? lit.find((room) => room === roomOf(planned(scene) ?? ""));
  const hint = t(settingUp(scene) ? "enter.first" : "enter.hint");
  return {
    name: settingUp(scene) ? "first_room" : "enter",
    title: t(settingUp(scene) ? "enter.title.first" : "enter.title"),
    lit,
    room,
    onPlace: (place) => scene.choose({ room: roomOf(place) }),
    body: [
      bearings(scene, room),
      room
        ? shadowRow(scene, room, (shadow) => openShadow(scene, shadow))
        : explained(token(view, view.seat ?? view.ghost), null, hint),
      buttons(
        settingUp(scene) ? setUpForMe(scene) : actButton(scene, scene.offer("stay"), t("enter.stay")),
        // Once she has hidden, quick visitors would act before she could lay it.
        lacksTrap(scene) && trapsButton(scene),
        enterButton(scene, room),
      ),
    ],
  };
}

/** With Coming for You, she may touch another room instead of hiding. @type {(scene: Scene) => Dock} */
export function hideDock(scene) {
  const here = roomOf(scene.offer("hide")?.shadow ?? "");
  const { room = here, shadow = planned(scene) } = scene.choice;
  const lit = scene.offers("enter").map((enter) => enter.room);
  /** @param {string} place */
  const onPlace = (place) => scene.choose({ room: roomOf(place), shadow: place });
  const hide = shadow ? scene.offer("hide", { shadow }) : undefined;
  const label = hide ? t("hide.do", placeWords(hide.shadow)) : t("do.touch_shadow");
  const onward = room !== here && lit.length > 0;
  return {
    name: "hide",
    title: t(lit.length > 0 ? "hide.or_move" : "hide.title"),
    lit,
    room: onward ? room : here,
    onPlace,
    body: [
      bearings(scene, onward ? room : here),
      shadowRow(scene, onward ? room : here, onPlace, { chosen: [shadow] }),
      buttons(
        settingUp(scene) ? setUpForMe(scene) : turnDownButton(scene, shadow),
        onward ? enterButton(scene, room) : commitButton(scene, hide, label),
      ),
    ],
  };
}
