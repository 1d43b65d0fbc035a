/**
 * Aiming a card or tile at a room, a shadow, a slot or a door. The engine's offers say which it is.
 *
 * @import { Scene } from "../scene.js"
 * @import { Action, Pattern } from "../types.js"
 * @import { Dock } from "./index.js"
 * @typedef {{name: string, text: string, picture: Element, verb: string}} Tool
 * @typedef {(scene: Scene, offers: Action[], tool: Tool) => Omit<Dock, "name">} Aim
 */

import { t } from "../../../../static/js/kit.js";
import { backButton, buttons, commitButton, explained } from "../parts/controls.js";
import * as names from "../parts/names.js";
import { itemPicture, powerBack, powerPicture, tilePicture } from "../parts/pictures.js";
import { roomOf } from "../parts/places.js";
import { shadowRow } from "../parts/shadows.js";
import { fieldOf } from "../parts/tagged.js";
import { pickOne } from "./pick.js";

/**
 * @param {Scene} scene
 * @param {Pattern} aimed
 * @returns {Dock}
 */
export function aimDock(scene, aimed) {
  const offers = scene.matching(aimed);
  /** @type {["door" | "shadow" | "room", Aim][]} */
  const aims = [
    ["door", atDoor],
    ["shadow", atShadow],
    ["room", atRoom],
  ];
  const aim = aims.find(([field]) => offers.some((offer) => fieldOf(offer, field)))?.[1] ?? atSlot;
  return { name: "aim", ...aim(scene, offers, describe(scene, aimed)) };
}

/**
 * @param {Scene} scene
 * @param {Pattern} aimed
 * @returns {Tool}
 */
function describe({ view }, aimed) {
  const verb = `aim.${aimed.type}`;
  const power = fieldOf(aimed, "power");
  if (power) {
    return {
      verb,
      name: names.powerName(power),
      text: names.powerText(view, power),
      picture: powerPicture(power),
    };
  }
  const card = aimed.type === "peek" ? "infrared_goggles" : fieldOf(aimed, "item");
  if (card)
    return { verb, name: names.itemName(card), text: names.itemText(card), picture: itemPicture(card) };
  const held = fieldOf(aimed, "tile") ?? fieldOf(aimed, "weapon") ?? "charm";
  return { verb, name: names.tileName(held), text: names.tileText(held), picture: tilePicture(held) };
}

/** @type {Aim} */
function atRoom(scene, offers, { name, text, picture, verb }) {
  const { room, tool } = scene.choice;
  const action = offers.find((offer) => fieldOf(offer, "room") === room);
  const label = room ? t(verb, { room: names.roomName(room) }) : t("do.touch_room");
  return {
    title: t("aim.at_room", { name }),
    lit: offers.flatMap((offer) => fieldOf(offer, "room") ?? []),
    room,
    onPlace: (place) => scene.choose({ tool, room: roomOf(place) }),
    body: [explained(picture, name, text), buttons(backButton(scene), commitButton(scene, action, label))],
  };
}

/** @type {Aim} */
function atShadow(scene, offers, { name, verb }) {
  const { shadow, tool } = scene.choice;
  /** @param {string} [place] */
  const action = (place) => offers.find((offer) => fieldOf(offer, "shadow") === place);
  /** @param {string} place */
  const onPlace = (place) => scene.choose({ tool, shadow: action(place) && place });
  const label = shadow ? t(verb, names.placeWords(shadow)) : t("do.touch_shadow");
  return {
    title: t("aim.at_shadow", { name }),
    onPlace,
    body: [
      shadowRow(scene, roomOf(fieldOf(offers[0], "shadow") ?? ""), onPlace, {
        chosen: [shadow],
        open: action,
      }),
      buttons(backButton(scene), commitButton(scene, action(shadow), label)),
    ],
  };
}

/** A door is named by touching the rooms on both sides of it. @type {Aim} */
function atDoor(scene, offers, { name, picture }) {
  const { picked = [], tool } = scene.choice;
  /** @param {string[]} rooms */
  const through = (rooms) =>
    offers.filter((offer) => rooms.every((room) => fieldOf(offer, "door")?.includes(room)));
  const action = picked.length === 2 ? through(picked)[0] : undefined;
  const door = fieldOf(action, "door");
  /** @param {string} place */
  const onPlace = (place) => {
    const rooms = [...new Set([...picked.slice(-1), roomOf(place)])];
    scene.choose({ tool, picked: through(rooms).length > 0 ? rooms : [roomOf(place)] });
  };
  return {
    title: t("aim.at_door"),
    lit: picked.length > 0 ? through(picked).flatMap((offer) => fieldOf(offer, "door") ?? []) : [],
    room: picked.at(-1),
    door,
    onPlace,
    body: [
      explained(picture, name, door ? t("aim.door", { door: names.doorName(door) }) : t("aim.door.how")),
      buttons(backButton(scene), commitButton(scene, action, t("aim.bar"))),
    ],
  };
}

/** @type {Aim} */
function atSlot(scene, offers, { name, text }) {
  const options = offers.map((action) => {
    const slot = fieldOf(action, "slot");
    const known = slot === undefined ? undefined : scene.view.notes.known_slots[slot];
    return {
      key: `slot-${slot}`,
      name: slot === undefined ? t("aim.her_hand") : t("her.slot", { number: slot + 1 }),
      picture: known === undefined ? powerBack() : powerPicture(known),
      text,
      label: t("do.use", { name }),
      action,
    };
  });
  return { title: t("aim.at_slot", { name }), body: pickOne(scene, options, text, backButton(scene)) };
}
