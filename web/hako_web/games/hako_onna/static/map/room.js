/**
 * What stands in a room: its furniture with their marks, its company, and its name. Each has a share of the
 * room to itself, so none can lie on another.
 *
 * @import { Hunt } from "./hunt.js"
 * @import { Box } from "./layout.js"
 *
 * @typedef {Pick<Hunt, "scene" | "layout" | "recent" | "scream" | "ghosts">} Settled What follows from the frame.
 * @typedef {ReturnType<typeof touchedIn>} Touched
 */

import { h, memo, t } from "../../../../static/js/kit.js";
import { roomName } from "../parts/names.js";
import { placePicture } from "../parts/pictures.js";
import { roomOf } from "../parts/places.js";
import { isSuspect, isUnsearched, shadowMark } from "../parts/shadows.js";
import { company } from "./company.js";
import { at } from "./layout.js";
import { roomFacts } from "./words.js";

/** The most letters in a name of each class of width. */
const NAME_CLASSES = { brief: 9, middling: 13, lengthy: Number.POSITIVE_INFINITY };

/**
 * @param {Hunt} hunt
 * @param {string} name
 * @param {Box} box
 */
export function room(hunt, name, box) {
  const { scene, dock, home, reach, layout, recent, scream, ghosts } = hunt;
  const classes = [
    "room",
    `room-${name}`,
    reach.includes(name) && "near",
    dock.lit?.includes(name) && "lit",
    name === home && "home",
    name === dock.room && "chosen",
    name === scream?.room && "screamed",
    name === dock.alarm && "alarm",
    [...scene.pointing.values()].some(({ place }) => roomOf(place) === name) && "pointed",
  ];
  /** @param {Event} event */
  const onclick = ({ target }) =>
    dock.onPlace(/** @type {Element} */ (target).closest(".spot")?.getAttribute("data-shadow") ?? name);
  const button = h("button", { type: "button", class: classes, "data-key": name, style: at(box), onclick });
  const touched = touchedIn(hunt, name);
  const inputs = [scene.frame, scene.revealing, scene.pencil.marks, JSON.stringify(touched)];
  return memo(button, inputs, () => contents({ scene, layout, recent, scream, ghosts }, name, touched));
}

/**
 * All that a touch can change in a room. Its contents see no more of the dock than this.
 *
 * @param {Hunt} hunt
 * @param {string} name
 */
function touchedIn({ scene, dock, reach, prey }, name) {
  return {
    near: reach.includes(name),
    prey: prey.get(name),
    chosen: [scene.choice.shadow, dock.shadow, ...(scene.choice.picked ?? [])].filter(
      (shadow) => shadow && roomOf(shadow) === name,
    ),
    planned: dock.planned,
    goal: dock.route?.at(-1) === name || dock.planned === name,
    traps: dock.traps ?? [],
    pointing: [...scene.pointing],
  };
}

/**
 * @param {Settled} settled
 * @param {string} name
 * @param {Touched} touched
 */
function contents(settled, name, touched) {
  const { scene } = settled;
  const shadows = scene.shadowsIn(name);
  const figures = company(settled, name, touched);
  const full = roomName(name);
  const [width] = Object.entries(NAME_CLASSES).find(([, most]) => full.length <= most) ?? [];
  const facts = [full, roomFacts(scene, name), touched.near && t("map.in_reach")];
  return [
    h(
      "span",
      {
        class: "interior",
        "aria-hidden": true,
        style: { "--pieces": `${shadows.length}fr`, "--company": `${1.3 * Math.sqrt(figures.length)}fr` },
      },
      h(
        "span",
        { class: "furniture" },
        shadows.map((shadow) => spot(settled, shadow, touched)),
      ),
      h("span", { class: "company", inert: true }, figures),
      h("span", { class: ["room-name", width] }, h("b", {}, t(`map.short.${name}`)), h("b", {}, full)),
    ),
    h("span", { class: "visually-hidden" }, facts.filter(Boolean).join(" ")),
  ];
}

/**
 * @param {Settled} settled
 * @param {string} shadow
 * @param {Touched} touched
 */
function spot({ scene, recent }, shadow, { chosen, planned, traps, pointing }) {
  const classes = [
    "spot",
    isUnsearched(scene, shadow) && "unsearched",
    isSuspect(scene, shadow) && "suspect",
    chosen.includes(shadow) && "chosen",
  ];
  return h(
    "span",
    { class: classes, "data-shadow": shadow },
    h("span", { class: "scenery", inert: true }, placePicture(shadow)),
    shadowMark(scene, shadow, {
      peeker: recent.peeks.get(shadow),
      planned: planned === shadow,
      trap: traps.find(({ place }) => place === shadow)?.power,
      finger: pointing.find(([, { place }]) => place === shadow),
    }),
  );
}
