/**
 * Somebody else's turn. Visitors look round the house and plan; her side plots and lays traps.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { list, t } from "../../../../static/js/kit.js";
import { intentSentence } from "../log/sentences.js";
import { actButton, backButton, button, buttons, gloss, touchable } from "../parts/controls.js";
import { placeWords, roomName, say, whoIsShe } from "../parts/names.js";
import { roomOf } from "../parts/places.js";
import { shadowRow } from "../parts/shadows.js";
import { odds, soundCards } from "../parts/sound-cards.js";
import { fieldOf } from "../parts/tagged.js";
import { openHaunt } from "../sheets/haunt.js";
import { openShadow, pointButtons } from "../sheets/place.js";
import { dropPlanButton, planButton, planSentence } from "../sheets/planning.js";
import { standingOrderButton, trapsButton } from "../sheets/traps.js";

/** What is going on, for those who only wait. @param {Scene} scene */
function goingOn(scene) {
  const { view, table, frame } = scene;
  const { phase, turn } = view;
  if (frame.paused) return t("watch.paused");
  if (frame.turning !== undefined) return t("watch.turning");
  if (scene.declared) return intentSentence(scene, turn.seat, scene.declared);
  const movers = Object.keys(view.her_side?.movers ?? {}).map((seat) => table.name(Number(seat)));
  if (movers.length > 0) return t("watch.movers", { names: list(movers) });
  const place = phase.type === "peeking" ? placeWords(phase.shadow) : {};
  return say(scene, `watch.${phase.type}`, fieldOf(phase, "seat") ?? turn.seat, place);
}

/**
 * Asks beforehand for the next window to be held open.
 *
 * @param {Scene} scene
 */
export function holdNextButton(scene) {
  const action = scene.offer("hold_next");
  const { pending } = scene.frame;
  const on = pending?.type === "hold_next" ? !scene.view.hold_next : scene.view.hold_next;
  const props = { class: "button toggle", "data-key": "hold_next", "aria-pressed": on };
  return (
    action && touchable(props, () => scene.table.act(action), t(scene.isGhost ? "hold.action" : "hold.noise"))
  );
}

/** @type {(scene: Scene) => Dock} */
export function watchDock(scene) {
  const { view, choice } = scene;
  const plotting = Boolean(view.her_side) && scene.plays && scene.underWay;
  const room = choice.room ?? (plotting ? (scene.visitor(view.turn.seat)?.room ?? undefined) : undefined);
  const plot = scene.destroyed
    ? "plot.caption.destroyed"
    : scene.offer("lay_trap")
      ? "trap.caption"
      : "plot.caption";
  const { place } = scene.plan;
  const hold = scene.offer("hold");
  const stop = hold ? actButton(scene, hold, t("window.hold")) : holdNextButton(scene);
  const showing = room
    ? [
        shadowRow(scene, room, (shadow) => openShadow(scene, shadow), {
          caption: t(plotting ? plot : view.own ? "plan.caption" : "shadow.over_there", {
            room: roomName(room),
          }),
        }),
        buttons(
          choice.room && backButton(scene),
          plotting && button(t("haunt.title"), () => openHaunt(scene), "haunt"),
          plotting ? stop || trapsButton(scene) : pointButtons(scene, room),
          planButton(scene, room),
        ),
      ]
    : [
        soundCards(scene),
        view.phase.type === "flipping" && !place && gloss(odds(scene)),
        scene.table.mode === "player" &&
          gloss(place ? planSentence(place) : t(view.own ? "plan.hint" : "watch.hint")),
        buttons(standingOrderButton(scene), dropPlanButton(scene)),
      ];
  return {
    name: plotting ? "plot" : "watch",
    title: goingOn(scene),
    room: choice.room,
    shadow: fieldOf(scene.declared ?? view.phase, "shadow"),
    onPlace: (place) => {
      if (place !== roomOf(place)) openShadow(scene, place);
      else scene.choose(place === choice.room ? {} : { room: place });
    },
    body: view.phase.type === "building" ? [gloss(whoIsShe(scene)), gloss(t("build.others"))] : showing,
  };
}
