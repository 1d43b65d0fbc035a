/**
 * The main action: touch a shadow or a room, near or far, then commit. While the flip cannot make a noise this
 * dock comes before it, and committing flips too.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { t } from "../../../../static/js/kit.js";
import { sameDoor } from "../map/layout.js";
import { actButton, button, buttons, commitButton } from "../parts/controls.js";
import { placeWords, roomName } from "../parts/names.js";
import { isShadow, roomOf } from "../parts/places.js";
import { shadowRow } from "../parts/shadows.js";
import { towards, wayTo } from "../plan.js";
import { openMore } from "../sheets/more.js";
import { openShadow } from "../sheets/place.js";

/**
 * @param {Scene} scene
 * @returns {Dock}
 */
export function actDock(scene) {
  const { view, choice, here } = scene;
  const room = choice.room ?? here;
  const goal = choice.shadow ?? (room === here ? undefined : room);
  /** A first touch on another room chooses only the room, wherever it lands. @param {string} place */
  const onPlace = (place) => {
    const shadow = isShadow(place) && [room, here].includes(roomOf(place)) ? place : undefined;
    if (shadow && shadow === choice.shadow) openShadow(scene, shadow);
    else scene.choose({ room: roomOf(place), shadow });
  };
  /** @param {string} shadow */
  const open = (shadow) => (room === here ? towards(scene, shadow) : view.table.shadows[shadow] !== 0);
  const flip = !goal && scene.offer("flip");
  return {
    name: "act",
    title: titleOf(scene, goal),
    lit: scene.offers("go").map((go) => go.room),
    room: choice.room,
    onPlace,
    body: [
      shadowRow(scene, room, onPlace, { chosen: [choice.shadow], open }),
      buttons(
        button(t("act.more"), () => openMore(scene), "more"),
        flip && actButton(scene, flip, t("act.flip_first")),
        goal ? goalButton(scene, goal) : commitButton(scene, undefined, t("act.choose"), t("act.choose.how")),
      ),
    ],
  };
}

/**
 * @param {Scene} scene
 * @param {string | undefined} goal
 */
function titleOf({ view, plan, frame }, goal) {
  if (view.reasons.main) return t(`act.title.${view.reasons.main}`);
  if (goal && goal === plan.place && !frame.pending) return t("act.title.planned");
  return t(view.turn.stepped ? "act.title.stepped" : "act.title.free");
}

/**
 * What heading for a place does this turn: "Look in the wardrobe", or "Walk towards the Study".
 *
 * @param {Scene} scene
 * @param {string} goal
 */
export function goalLabel(scene, goal) {
  const { next, moves = 0 } = wayTo(scene, goal) ?? {};
  const words = { ...placeWords(goal), room: roomName(roomOf(goal)) };
  const { phase, own } = scene.view;
  const opening = phase.type === "flipping" ? (own?.ahead?.actions ?? []) : scene.frame.legal;
  const stepping = opening.some((action) => action.type === "step" && action.room === next);
  const rest = moves - (stepping ? 1 : 0);
  if (rest > 0) return t(rest > 1 ? "act.walk" : "act.go", words);
  if (!isShadow(goal)) return t("act.step", words);
  if (scene.view.notes.ghosts.includes(goal)) return t("act.open.deadly", words);
  return t(stepping ? "act.step_and_open" : "act.open", words);
}

/**
 * @param {Scene} scene
 * @param {string} goal
 */
function goalButton(scene, goal) {
  const bare = scene.view.table.shadows[goal] === 0;
  if (bare || !towards(scene, goal)) {
    const why = bare ? t("why.bare") : obstacle(scene, roomOf(goal));
    return commitButton(scene, undefined, why, why);
  }
  const deadly = scene.view.notes.ghosts.includes(goal);
  const props = { class: ["button", deadly ? "deadly" : "primary"] };
  return button(goalLabel(scene, goal), () => scene.autoplay.start(goal), "commit", props);
}

/**
 * @param {Scene} scene
 * @param {string} room
 */
function obstacle(scene, room) {
  if (wayTo(scene, room)) return scene.whyNot("main") ?? t("why.not_now");
  if (sameDoor([scene.here, room], scene.view.table.barrier)) return t("why.barred");
  return t("why.too_far", { room: roomName(room) });
}
