/**
 * The drawn map.
 *
 * @import { Dock } from "../docks/index.js"
 * @import { Scene } from "../scene.js"
 * @import { Box, Doorway, Layout } from "./layout.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { touchable } from "../parts/controls.js";
import { roomName } from "../parts/names.js";
import { endingPicture, fixture, glyph, placePicture, roomBackdrop, seatColour } from "../parts/pictures.js";
import { roomOf } from "../parts/places.js";
import { shadowMark } from "../parts/shadows.js";
import { at, layOut, sameDoor } from "./layout.js";
import { herPath, pawns } from "./pawns.js";
import { roomFacts } from "./words.js";

/**
 * @param {Scene} scene
 * @param {Dock & {onPlace: (place: string) => void}} dock
 */
export function houseMap(scene, dock) {
  const layout = layOut(scene.view.house);
  return h(
    "div",
    {
      class: ["house", dock.dark && "dark", dock.lit?.length && "choosing"],
      "data-key": "house",
      role: "group",
      "aria-label": t("map.title"),
      style: { "--columns": layout.width, "--rows": layout.height },
    },
    layout.roofs.map((box) => h("span", { class: "roof", style: at(box) })),
    layout.labels.map((label) =>
      h("span", { class: `floor-name floor-${label.floor}`, style: at(label) }, t(`floor.${label.floor}`)),
    ),
    [...layout.rooms].map(([name, box]) => room(scene, dock, name, box)),
    h(
      "div",
      { class: "map-layer", "data-key": "fittings", "aria-hidden": true },
      layout.doorways.map((way) => doorway(way, scene.view.table.barrier, dock.door)),
      herPath(scene, layout),
      pawns(scene, layout),
    ),
    dock.overlay?.(layout),
    curtain(scene),
  );
}

/** The ending's picture hangs over the map until the reveal begins. @param {Scene} scene */
function curtain({ reveal, frame: { outcome }, table }) {
  if (!reveal.coming || !outcome) return null;
  const picture = endingPicture(outcome.result, table.preferences.gentle);
  return h("div", { class: "curtain", "data-key": "curtain" }, picture);
}

/**
 * @param {Scene} scene
 * @param {Dock & {onPlace: (place: string) => void}} dock
 * @param {string} name
 * @param {Box} box
 */
function room(scene, dock, name, box) {
  const { view } = scene;
  const lit = dock.lit?.includes(name);
  const stairs = view.house.stairs.findIndex((ends) => ends.includes(name));
  const occupied = !scene.revealing && view.visitors.some((visitor) => visitor.room === name);
  const shadows = scene.shadowsIn(name);
  const classes = [
    "room",
    `room-${name}`,
    box.w < 0.5 && "slim",
    box.h < 0.7 && "low",
    lit && "lit",
    occupied && "occupied",
    dock.room === name && "chosen",
    dock.alarm === name && "alarm",
  ];
  const facts = [roomFacts(scene, name), lit && t("map.in_reach")].filter(Boolean).join(" ");
  return touchable(
    { class: classes, "data-key": name, style: at(box) },
    () => dock.onPlace(name),
    roomBackdrop(name),
    h(
      "span",
      { class: "room-signs" },
      stairs >= 0 && h("span", { class: `stairs stairs-${stairs}` }, fixture("stairs")),
      view.ringing && name === view.rules.telephone && h("span", { class: "ringing" }, fixture("telephone")),
      fingers(scene, name),
    ),
    h(
      "span",
      { class: "furniture", "aria-hidden": true, style: { "--pieces": shadows.length } },
      shadows.map((shadow) => {
        const chosen = [scene.choice.shadow, dock.shadow, ...(scene.choice.picked ?? [])].includes(shadow);
        /** @param {Event} event */
        const onclick = (event) => {
          event.stopPropagation();
          dock.onPlace(shadow);
        };
        return h(
          "span",
          { class: ["spot", chosen && "chosen"], onclick },
          placePicture(shadow),
          shadowMark(scene, shadow),
          fingers(scene, shadow),
        );
      }),
    ),
    h("span", { class: "room-name" }, roomName(name)),
    h("span", { class: "visually-hidden" }, facts),
    [...scene.pointing.values()].some(({ place }) => roomOf(place) === name) &&
      h("span", { class: "pointed" }),
  );
}

/**
 * @param {Scene} scene
 * @param {string} place
 */
function fingers(scene, place) {
  return [...scene.pointing]
    .filter(([, finger]) => finger.place === place)
    .map(([seat, { aside }]) =>
      h("span", { class: ["finger", aside && "private"], style: seatColour(seat) }, glyph("point")),
    );
}

/**
 * @param {Doorway} way
 * @param {string[] | null} [barrier]
 * @param {string[]} [chosen] A door about to be barred.
 */
export function doorway(way, barrier, chosen) {
  const planned = sameDoor(way.rooms, chosen);
  return h(
    "span",
    {
      class: ["doorway", way.upright && "upright", !way.open && "blind", planned && "planned"],
      style: at(way),
    },
    (planned || sameDoor(way.rooms, barrier)) && fixture("barrier"),
  );
}
