/**
 * Asking and directing one's own side, in a tap or two.
 *
 * @import { Scene } from "../scene.js"
 * @import { Ask, Child, Tile } from "../types.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { isTalk, meaning } from "../log/asks.js";
import { logLines } from "../log/sentences.js";
import { button, buttons, gloss } from "../parts/controls.js";
import { roomName, tileName, whereName } from "../parts/names.js";
import { roomOf } from "../parts/places.js";
import { answers, powerClaims } from "./answers.js";
import { logLine } from "./log.js";

const LATEST_LINES = 12;

/** The others who still play on this player's side. @param {Scene} scene */
function mates({ view }) {
  const fate = view.her_side ? "hakobito" : "alive";
  const seats = view.visitors.filter((visitor) => visitor.fate === fate).map(({ seat }) => seat);
  return [...(view.her_side ? [view.ghost] : []), ...seats].filter(
    (seat) => seat !== view.seat && !view.sharing.includes(seat),
  );
}

/** @type {(scene: Scene, want: Ask["want"]) => string} */
const label = (scene, want) => t(`ask.${meaning(want, Boolean(scene.view.her_side))}`);

/**
 * @param {Scene} scene
 * @param {Omit<Ask, "type">} ask
 * @param {string} [text]
 */
function askButton(scene, ask, text = label(scene, ask.want)) {
  const key = ["ask", ask.want, ask.to, ask.tile].filter((part) => part !== undefined).join("-");
  return button(text, () => scene.say({ type: "ask", ...ask }), key);
}

/**
 * An errand is for one, so with several mates each has a button.
 *
 * @param {Scene} scene
 * @param {Omit<Ask, "type">} ask
 * @param {number[]} [seats]
 */
function errand(scene, ask, seats = mates(scene)) {
  const named = seats.map((to) => askButton(scene, { ...ask, to }, scene.table.name(to)));
  const text = label(scene, ask.want);
  const props = { class: "errand", role: "group", "aria-label": text, "data-key": `errand-${ask.want}` };
  if (seats.length > 0 && mates(scene).length === 1) return askButton(scene, { ...ask, to: seats[0] });
  return seats.length > 0 && h("div", props, h("span", {}, text), named);
}

/** @type {(title: string, ...asks: Child[]) => HTMLElement} */
const titled = (title, ...asks) => h("div", { class: "asks" }, h("h3", {}, title), ...asks);

/** @type {(scene: Scene, ...asks: Child[]) => HTMLElement} */
const section = (scene, ...asks) =>
  titled(t(scene.view.her_side ? "ask.title.aside" : "ask.title.aloud"), ...asks);

/** @type {(scene: Scene, place: string) => Child} */
function placeAsks(scene, place) {
  return [
    buttons(
      !scene.view.her_side && askButton(scene, { want: "what_there", place }),
      askButton(scene, { want: "keep_away", place }),
    ),
    errand(scene, { want: "search", place }),
  ];
}

/**
 * For a room's or a shadow's sheet.
 *
 * @param {Scene} scene
 * @param {string} place
 */
export function asksAbout(scene, place) {
  if (!scene.may("ask")) return null;
  const meets = place === roomOf(place) && !scene.view.her_side;
  return section(scene, placeAsks(scene, place), meets && errand(scene, { want: "meet", place }));
}

/**
 * For a player's sheet.
 *
 * @param {Scene} scene
 * @param {number} to
 */
export function asksOf(scene, to) {
  if (!scene.may("ask") || !mates(scene).includes(to)) return null;
  const { claims, notes } = scene.view;
  const claimed = claims.filter(({ seat, held }) => held && seat === to).map(({ tile }) => tile);
  /** @type {Tile[]} */
  const tiles = [...new Set([...(notes.carrying[to] ?? []), ...claimed])];
  const place = scene.here || scene.lair;
  return section(
    scene,
    buttons(askButton(scene, { want: "know", to }), place && askButton(scene, { want: "meet", to, place })),
    Boolean(scene.visitor(to)?.tiles) && [
      askButton(scene, { want: "give", to }),
      tiles.map((tile) =>
        askButton(scene, { want: "give", to, tile }, t("ask.give_tile", { tile: tileName(tile) })),
      ),
    ],
  );
}

/** @type {(scene: Scene, openRoom: (scene: Scene, room: string) => void) => Child[]} */
function allAsks(scene, openRoom) {
  const { view, choice } = scene;
  const here = scene.here || scene.lair;
  const chosen = choice.shadow ?? choice.room;
  const holders = mates(scene).filter((seat) => scene.visitor(seat)?.tiles);
  const rooms = view.house.boards.flatMap((board) => board.rooms);
  return [
    section(
      scene,
      askButton(scene, { want: "know" }),
      here && errand(scene, { want: "meet", place: here }),
      errand(scene, { want: "give" }, holders),
    ),
    chosen && titled(t("ask.about", { where: whereName(chosen) }), placeAsks(scene, chosen)),
    h("h3", {}, t("ask.about_a_place")),
    h(
      "div",
      { class: "choices" },
      rooms.map((room) => button(roomName(room), () => openRoom(scene, room), room)),
    ),
    powerClaims(scene),
  ];
}

/**
 * @param {Scene} scene
 * @param {(scene: Scene, room: string) => void} openRoom
 */
export function openAsk(scene, openRoom) {
  scene.openSheet(t("band.ask"), () => {
    const lines = logLines(scene, scene.frame.history.filter(isTalk), LATEST_LINES).reverse();
    const hushed = scene.view.remarks.ask === "hushed";
    const whyNot = scene.frame.paused ? t("watch.paused") : hushed && t("game.chat_closed");
    return [
      ...(scene.may("ask") ? [answers(scene), ...allAsks(scene, openRoom)] : [whyNot && gloss(whyNot)]),
      lines.length > 0 && [h("h3", {}, t("ask.lately")), h("ol", { class: "log" }, lines.map(logLine))],
    ];
  });
}
