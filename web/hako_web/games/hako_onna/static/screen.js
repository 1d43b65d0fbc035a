/**
 * The whole screen, band by band.
 *
 * @import { Dock } from "./docks/index.js"
 * @import { Scene } from "./scene.js"
 */

import { announce, fill, h, moveByArrow, t } from "../../../static/js/kit.js";
import { chips } from "./bands/chips.js";
import { hand, screenCover } from "./bands/hand.js";
import { notice, ticker } from "./bands/ticker.js";
import { loudness, topBand } from "./bands/top.js";
import { dockFor } from "./docks/index.js";
import { guided } from "./guide.js";
import { callToDock, leadToDock } from "./keyboard.js";
import { houseMap } from "./map/house.js";
import { decay } from "./map/hunt.js";
import { soundCard } from "./parts/pictures.js";
import { roomOf } from "./parts/places.js";
import { wayTo } from "./plan.js";
import { openRoom, openShadow } from "./sheets/place.js";
import { lid } from "./stage/lid.js";

/** These docks have the most to read, and the least need of the map. */
const WORDY = ["draft", "weakness", "first_power", "set", "use", "interrupt", "robbing"];

/**
 * @param {HTMLElement} parent
 * @param {Scene} scene
 */
export function drawScreen(parent, scene) {
  const { view, table, frame } = scene;
  const oldTitle = parent.querySelector("h1")?.textContent;
  /** @param {string} place */
  const inspect = (place) => (place === roomOf(place) ? openRoom(scene, place) : openShadow(scene, place));
  const chosen = guided(scene, dockFor(scene));
  const dock = { ...chosen, ...arrangements(scene, chosen), onPlace: chosen.onPlace ?? inspect };
  const finale = scene.reveal.coming;
  const classes = [
    "hako",
    `mode-${table.mode}`,
    finale ? "finale" : view.reveal && "ended",
    scene.revealing && "telling",
    table.preferences.reducedMotion && "still",
    (frame.pending || frame.creeping || frame.turning !== undefined) && "pending",
  ];
  const bands = [
    topBand(scene, dock),
    !finale && chips(scene),
    notice(scene, dock),
    !finale &&
      h(
        "div",
        {
          class: "floorplan",
          "data-key": "floorplan",
          style: { "--decay": decay(scene) },
          onclick: leadToDock,
        },
        houseMap(scene, dock),
        lid(scene),
        frame.turning !== undefined &&
          h("div", { class: "slow-card", "aria-hidden": true }, soundCard("down")),
      ),
    !finale && ticker(scene, dock),
    h(
      "section",
      {
        class: ["dock", dock.yours && "yours", WORDY.includes(dock.name) && "wordy"],
        "data-key": "dock",
        "data-dock": dock.name,
        "aria-label": t("band.dock"),
        "data-home": true,
        tabindex: 0,
      },
      h("div", { class: "dock-body", "data-key": dock.name }, ...dock.body),
    ),
    table.mode !== "screen" && hand(scene),
  ];
  const covered = scene.covered && !view.reveal;
  fill(
    parent,
    covered
      ? screenCover(scene)
      : h("div", { class: classes, onkeydown: moveByArrow, style: { "--loud": loudness(view) } }, bands),
  );

  scene.prompt.show(questionOf(scene, dock));
  if (dock.yours && !covered && dock.title !== oldTitle) {
    announce(dock.title);
    callToDock(parent, dock);
  }
}

/**
 * What the player is being asked, so that no sheet hides it and no tap meant for the last question answers it.
 *
 * @param {Scene} scene
 * @param {Dock} dock
 */
function questionOf({ view, asked, table }, { yours, title: text }) {
  if (view.reveal && table.mode !== "replay") return { key: "end", text, urgent: true };
  if (!yours || !asked) return null;
  const { phase, turn, window, her_side: side, seat } = view;
  const key = JSON.stringify([
    phase,
    turn.seat,
    view.her_turns,
    side?.step,
    seat !== null && side?.movers[seat],
  ]);
  return { key, text, urgent: Boolean(window) && view.rules.options.pace !== "untimed" };
}

/**
 * What the map shows beside any dock: her traps, the plan, and the way to the place that is chosen or planned.
 *
 * @param {Scene} scene
 * @param {Dock} dock
 * @returns {Partial<Dock>}
 */
function arrangements(scene, dock) {
  const { view, plan, here } = scene;
  const goal = (dock.name === "act" && dock.room) || plan.place;
  const next = goal && wayTo(scene, goal)?.next;
  return {
    planned: plan.place,
    route: goal && next ? [...new Set([here, next, roomOf(goal)])] : undefined,
    traps: view.her_side?.traps.map(({ power, seat, shadow, room }) => ({
      power,
      seat: seat ?? undefined,
      place: shadow ?? room ?? undefined,
    })),
  };
}
