/**
 * The dock is the part of the screen under the thumb. Each moment of the game has one, which also says what
 * the map should stress and what a touch on the map means.
 *
 * @import { Scene } from "../scene.js"
 * @import { Action, Child, Phase, SecretStep } from "../types.js"
 *
 * @typedef {object} Dock
 * @property {string} name Also the name of its lesson in the guided game, if it has one.
 * @property {string} [lesson] Another lesson to show instead.
 * @property {string} title The one instruction at the top of the screen.
 * @property {Child[]} body
 * @property {boolean} [yours] The game is waiting for this player.
 * @property {string[]} [lit] The rooms in reach.
 * @property {string} [room] The chosen room,
 * @property {string} [shadow] shadow,
 * @property {string[]} [door] or door.
 * @property {string[]} [route] The rooms of a planned walk, the pawn's own first.
 * @property {string} [planned] The room or shadow of a planned action.
 * @property {{power: number, place?: string, seat?: number}[]} [traps]
 * @property {boolean} [dark] The visitors' eyes are closed.
 * @property {string} [alarm] The room that she screamed from.
 * @property {(place: string) => void} [onPlace] Without it, a touched room opens as a sheet.
 * @property {(layout: import("../map/layout.js").Layout) => Child} [overlay] Drawn over the map.
 */

import { lifting } from "../stage/lid.js";
import { actDock } from "./act.js";
import { aimDock } from "./aim.js";
import { answerDock } from "./answer.js";
import { bequeathDock } from "./bequeath.js";
import { buildDock } from "./build.js";
import { closedEyesDock } from "./closed-eyes.js";
import { draftDock } from "./draft.js";
import { endDock } from "./end.js";
import { finishDock } from "./finish.js";
import { flipDock } from "./flip.js";
import { enterDock, hideDock } from "./her-move.js";
import { rearrangeDock, setDock, useDock } from "./her-powers.js";
import { screamDock } from "./her-scream.js";
import { bonesDock, codeDock, firstPowerDock, weaknessDock } from "./her-setup.js";
import { introDock } from "./intro.js";
import { liftingDock, peekDock } from "./peek.js";
import { watchDock } from "./watch.js";
import { interruptDock, noiseDock, robbingDock } from "./windows.js";

/** @type {Partial<Record<Action["type"], (scene: Scene) => Dock>>} By an action that only this dock offers. */
const ASKING = {
  lay_board: buildDock,
  pick_item: draftDock,
  choose_code: codeDock,
  choose_weakness: weaknessDock,
  keep_power: firstPowerDock,
  place_bones: bonesDock,
  flip: (scene) => (scene.flipsForYou ? actDock(scene) : flipDock(scene)),
  close_peek: peekDock,
  end_turn: finishDock,
  answer: answerDock,
  bequeath: bequeathDock,
  scream: screamDock,
  hide: hideDock,
  enter: enterDock,
};

/** @type {Partial<Record<Phase["type"] | SecretStep, (scene: Scene) => Dock>>} By the step of her turn, or else the phase. */
const AT_STEP = {
  acting: actDock,
  interrupt_window: interruptDock,
  robbing: robbingDock,
  noise_window: noiseDock,
  her_setting: setDock,
  use: useDock,
  rearrange: rearrangeDock,
};

/**
 * @param {Scene} scene
 * @returns {Dock}
 */
export function dockFor(scene) {
  const { view, choice } = scene;
  const phase = view.phase.type;
  if (view.reveal) return endDock(scene);
  if (choice.tool) return { ...aimDock(scene, choice.tool), yours: true };
  const lid = lifting(scene);
  const watching = scene.swift && scene.plays && view.turn.seat !== view.seat;
  if (lid && !view.her_side && !watching) return liftingDock(scene, lid);
  if (scene.asked && !scene.autoplay.busy) {
    const asking = Object.entries(ASKING).find(([type]) =>
      scene.frame.legal.some((action) => action.type === type),
    )?.[1];
    const dock = asking ?? AT_STEP[view.her_side?.step ?? phase];
    if (dock) return { yours: true, ...dock(scene) };
  }
  if (phase === "drafting") return draftDock(scene);
  if (phase === "her_setup" && !view.her_side)
    return scene.table.mode === "replay" ? watchDock(scene) : introDock(scene);
  if (phase.startsWith("her_") && !view.her_side) return closedEyesDock(scene);
  return watchDock(scene);
}
