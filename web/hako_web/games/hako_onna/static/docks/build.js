/**
 * Laying a board: touch a place on the map, turn the board, lay it.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 * @import { Layout } from "../map/layout.js"
 */

import { h, list, t } from "../../../../static/js/kit.js";
import { at, outerDoors } from "../map/layout.js";
import { doorway } from "../map/ways.js";
import { button, buttons, chooseForMe, commitButton, explained, touchable } from "../parts/controls.js";
import { roomName } from "../parts/names.js";
import { roomPicture } from "../parts/pictures.js";

/**
 * @param {Scene} scene
 * @returns {Dock}
 */
export function buildDock(scene) {
  const { house } = scene.view;
  const phase = scene.phase("building");
  const cells = house.previews.map(({ floor, x, y }) => `${floor} ${x} ${y}`);
  const chosen = scene.choice.page ?? -1;
  const preview = house.previews[chosen];
  const rooms = house.previews[0]?.rooms ?? [];
  const name = list(rooms.map(roomName));

  /** The next way to lie in a cell, so that touching it again turns the board. @param {string} cell */
  const lay = (cell) => {
    const next = cells[chosen] === cell ? cells.indexOf(cell, chosen + 1) : -1;
    scene.choose({ page: next < 0 ? cells.indexOf(cell) : next });
  };

  /** @param {Layout} layout */
  const overlay = (layout) => {
    const sites = house.previews.filter((_, n) => cells.indexOf(cells[n] ?? "") === n);
    const boxes = new Map(preview && layout.roomsOf(preview));
    return [
      ...sites.map((site, n) => {
        const cell = cells[house.previews.indexOf(site)] ?? "";
        const props = {
          class: "site",
          "data-key": cell,
          "aria-label": t("build.site", { number: n + 1, floor: t(`floor.${site.floor}`) }),
          "aria-pressed": cell === cells[chosen],
          style: at(layout.cellOf(site)),
        };
        return touchable(props, () => lay(cell));
      }),
      preview &&
        h(
          "div",
          { class: "map-layer", "data-key": "preview" },
          [...boxes].map(([room, box]) =>
            h("span", { class: "backdrop chosen", style: at(box) }, roomPicture(room)),
          ),
          outerDoors(preview, boxes).map((way) => doorway(way, "new")),
        ),
    ];
  };

  const cell = cells[chosen];
  const turnable = cell && cells.indexOf(cell) !== cells.lastIndexOf(cell);
  return {
    name: "build",
    title: t("build.title", { name }),
    overlay,
    body: [
      explained(
        h("span", { class: "pic" }, roomPicture(rooms[0] ?? "")),
        name,
        t(preview ? "build.doors" : "build.how"),
        t("build.left", { count: phase.boards.length }),
      ),
      buttons(
        turnable ? button(t("build.turn"), () => lay(cell), "turn") : chooseForMe(scene, "lay_board"),
        commitButton(scene, preview && scene.offer("lay_board", phase.places[chosen]), t("build.lay")),
      ),
    ],
  };
}
