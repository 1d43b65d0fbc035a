/**
 * The map as text, for screen readers and for thumbs that miss a small room.
 *
 * @import { Scene } from "../scene.js"
 */

import { h, list, t } from "../../../../static/js/kit.js";
import { button } from "../parts/controls.js";
import { placeName, roomName, subjects } from "../parts/names.js";
import { age, shadowFacts, shadowSummary } from "../parts/shadows.js";
import { sameDoor } from "./layout.js";

/**
 * Who is in a room, and the ways out of it.
 *
 * @param {Scene} scene
 * @param {string} room
 */
export function roomFacts(scene, room) {
  const { view, underWay } = scene;
  const { scream } = view.house.traces;
  const threatened = (underWay && view.her_side?.threats[room]) || [];
  const people = view.visitors.filter((visitor) => visitor.room === room).map(({ seat }) => seat);
  /** @param {string[][]} ways */
  const beyond = (ways) =>
    ways
      .filter((ends) => ends.includes(room))
      .flatMap((ends) => ends.filter((end) => end !== room).map(roomName));
  const { doors, stairs } = view.house;
  const barred = doors.filter((door) => sameDoor(door, view.table.barrier));
  const exits = Object.entries({
    doors: beyond(doors.filter((door) => !barred.includes(door))),
    stairs: beyond(stairs),
    barred: beyond(barred),
  });
  return [
    people.length > 0 && t("map.people", { names: subjects(scene, people) }),
    underWay && scream?.room === room && t("map.screamed", { when: age(view.her_turns - scream.her_turns) }),
    threatened.length > 0 && t("map.threatens", { names: subjects(scene, threatened) }),
    view.ringing && room === view.rules.telephone && t("map.ringing"),
    ...exits.map(([kind, rooms]) => rooms.length > 0 && t(`map.${kind}`, { rooms: list(rooms) })),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Scene} scene
 * @param {(room: string) => void} touchRoom Does what touching the room on the map would.
 */
export function openHouseInWords(scene, touchRoom) {
  /** @param {string} room */
  const entry = (room) => {
    const touch = () => {
      scene.closeSheet();
      touchRoom(room);
    };
    const shadows = scene.shadowsIn(room).map((shadow) => {
      const line = t("map.shadow", { place: placeName(shadow), what: shadowSummary(scene, shadow) });
      return h("li", {}, [line, ...shadowFacts(scene, shadow)].join(" "));
    });
    return h(
      "div",
      { class: "room-entry" },
      button(roomName(room), touch, room),
      h("p", {}, roomFacts(scene, room)),
      h("ul", {}, shadows),
    );
  };
  scene.openSheet(t("map.in_words"), () =>
    ["upper", "ground", "basement"].map((floor) => {
      const rooms = scene.view.house.boards
        .filter((board) => board.floor === floor)
        .flatMap(({ rooms }) => rooms);
      return rooms.length > 0 && [h("h3", {}, t(`floor.${floor}`)), ...rooms.map(entry)];
    }),
  );
}
