/**
 * The whole screen, band by band.
 *
 * @import { Scene } from "./scene.js"
 */

import { announce, h, t } from "../../../static/js/kit.js";
import { chips } from "./bands/chips.js";
import { hand, screenCover } from "./bands/hand.js";
import { notice, ticker } from "./bands/ticker.js";
import { loudness, topBand } from "./bands/top.js";
import { dockFor } from "./docks/index.js";
import { guided } from "./guide.js";
import { houseMap } from "./map/house.js";
import { redraw } from "./parts/redraw.js";
import { roomOf } from "./scene.js";
import { openRoom, openShadow } from "./sheets/place.js";
import { lid } from "./stage/lid.js";

/** These docks have the most to read, and the least need of the map. */
const WORDY = ["draft", "weakness", "first_power", "set", "use"];

/**
 * @param {HTMLElement} parent
 * @param {Scene} scene
 */
export function drawScreen(parent, scene) {
  const { view, table, frame } = scene;
  const hadFocus = parent.contains(document.activeElement);
  const oldTitle = parent.querySelector("h1")?.textContent;
  /** @param {string} place */
  const inspect = (place) => (place === roomOf(place) ? openRoom(scene, place) : openShadow(scene, place));
  const chosen = guided(scene, dockFor(scene));
  const dock = { ...chosen, onPlace: chosen.onPlace ?? inspect };
  const classes = [
    "hako",
    `mode-${table.mode}`,
    view.reveal && "ended",
    scene.revealing && "telling",
    table.preferences.reducedMotion && "still",
    frame.pending && "pending",
  ];
  const bands = [
    topBand(scene, dock),
    chips(scene),
    notice(scene, dock),
    h("div", { class: "floorplan", "data-key": "floorplan" }, houseMap(scene, dock), lid(scene)),
    ticker(scene, dock),
    h(
      "section",
      {
        class: ["dock", dock.yours && "yours", WORDY.includes(dock.name) && "wordy"],
        "data-key": "dock",
        "data-dock": dock.name,
        "aria-label": t("band.dock"),
        tabindex: 0,
      },
      h("div", { class: "dock-body", "data-key": dock.name }, ...dock.body),
    ),
    table.mode !== "screen" && hand(scene),
  ];
  const covered = scene.covered && !view.reveal;
  redraw(
    parent,
    covered ? screenCover(scene) : h("div", { class: classes, style: { "--loud": loudness(view) } }, bands),
  );

  if (dock.yours && !covered && dock.title !== oldTitle) announce(dock.title);
  // The button that was pressed has gone, so the keyboard carries on from the dock.
  if (hadFocus && !parent.contains(document.activeElement)) {
    /** @type {HTMLElement | null} */ (parent.querySelector(".dock, .screen-cover"))?.focus({
      preventScroll: true,
    });
  }
}
