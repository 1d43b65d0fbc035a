/**
 * The drawn map, from back to front. What is only drawn is `inert`, so that opening a sheet does not restyle it.
 *
 * @import { Dock } from "../docks/index.js"
 * @import { Scene } from "../scene.js"
 */

import { h, memo, t } from "../../../../static/js/kit.js";
import { seatColour } from "../parts/pictures.js";
import { building } from "./building.js";
import { aimCamera } from "./camera.js";
import { survey } from "./hunt.js";
import { mapKey, suspecting } from "./key.js";
import { room } from "./room.js";
import { doorways, lines } from "./ways.js";

/**
 * @param {Scene} scene
 * @param {Dock & {onPlace: (place: string) => void}} dock
 */
export function houseMap(scene, dock) {
  const hunt = survey(scene, dock);
  const { layout } = hunt;
  const { view, table } = scene;
  const classes = [
    "house",
    dock.dark && "dark",
    !scene.underWay && !scene.revealing && "lamplit",
    suspecting(scene) && "suspecting",
    table.preferences.gentle && "gentle",
  ];
  const own = view.seat === null || view.her_side ? {} : seatColour(view.seat);
  const doors = h("div", { class: "map-layer", "data-key": "doors", "aria-hidden": true, inert: true });
  const house = h(
    "div",
    {
      class: classes,
      role: "group",
      "aria-label": t("map.title"),
      style: { "--columns": layout.width, "--rows": layout.height, ...own, ...aimCamera(hunt) },
    },
    h(
      "div",
      { class: "map-layer fabric", "aria-hidden": true, inert: true },
      h("div", {}, building(hunt), lines(hunt)),
    ),
    [...layout.rooms].map(([name, box]) => room(hunt, name, box)),
    memo(doors, [scene.frame, scene.revealing, String(dock.door), String(hunt.reach)], () => doorways(hunt)),
    mapKey(hunt),
    dock.overlay?.(layout),
  );
  return h("div", { class: "map-frame", "data-key": "house" }, house);
}
