/**
 * The few words in the earth beside the Basement: what the signs mean, and how old her scream is. A touch opens
 * the whole legend.
 *
 * @import { Scene } from "../scene.js"
 * @import { Hunt } from "./hunt.js"
 *
 * @typedef {Pick<Hunt, "scene" | "recent" | "home" | "scream">} Settled What follows from the frame.
 * @typedef {{asked: boolean, reach: boolean, prey: boolean, traps: number[]}} Touched All that a touch can change.
 */

import { h, memo, t } from "../../../../static/js/kit.js";
import { touchable } from "../parts/controls.js";
import { pawnPicture, sign, tilePicture, token, trapPicture } from "../parts/pictures.js";
import { age, isUnsearched, knowledge } from "../parts/shadows.js";
import { openLegend } from "../sheets/legend.js";
import { at } from "./layout.js";

/** @type {WeakSet<Scene>} */
const asking = new WeakSet();

/** Whether the map shows where a ghost may be. @param {Scene} scene */
export const suspecting = (scene) => mayAsk(scene) && asking.has(scene);

/** @type {(scene: Scene) => boolean} */
const mayAsk = ({ view, underWay }) => underWay && Boolean(view.notes.whereabouts) && !view.her_side;

/** @type {(name: string, picture: Element | (Element | false)[], words: string) => Element} */
const entry = (name, picture, words) => h("span", { class: `key-${name}` }, picture, words);

/**
 * The rarer signs that are on the map now, the weightiest first.
 *
 * @param {Settled} settled
 * @param {Touched} touched
 */
function rareEntries({ scene, recent }, { prey }) {
  const { shadows, barrier } = scene.view.table;
  const known = Object.keys(shadows).map((shadow) => ({ shadow, ...knowledge(scene, shadow) }));
  const ticked = known.some(
    ({ shadow, state, tile }) =>
      recent.peeks.has(shadow) &&
      !isUnsearched(scene, shadow) &&
      (state === "unseen" || state === "bare" || (state === "seen" && tile === "blank")),
  );
  return [
    prey && entry("threat", sign("threat"), t("map.key.threat")),
    barrier !== null && entry("barred", h("i"), t("map.key.barred")),
    known.some(({ state }) => state === "claimed") && entry("claim", sign("claim"), t("map.key.claim")),
    known.some(({ state }) => state === "looked") && entry("looked", sign("looked"), t("map.key.looked")),
    ticked && entry("tick", sign("tick"), t("map.key.tick")),
    Object.values(shadows).includes("blank") && entry("dust", tilePicture("blank"), t("map.key.dust")),
  ].filter((one) => one !== false);
}

/** @param {Hunt} hunt */
export function mapKey(hunt) {
  const { scene, dock, layout, reach, prey, recent, home, scream } = hunt;
  if (!scene.underWay) return null;
  const key = h("div", { class: "map-key", "data-key": "key", style: at(layout.key) });
  const touched = {
    asked: suspecting(scene),
    reach: reach.length > 0,
    prey: prey.size > 0,
    traps: (dock.traps ?? [])
      .filter((trap) => trap.place === undefined && trap.seat === undefined)
      .map(({ power }) => power),
  };
  const inputs = [scene.frame, JSON.stringify(touched)];
  return memo(key, inputs, () => contents({ scene, recent, home, scream }, touched));
}

/**
 * @param {Settled} settled
 * @param {Touched} touched
 */
function contents(settled, touched) {
  const { scene, home, scream } = settled;
  const { view } = scene;
  const { seat, her_side: side } = view;
  const { unsearched } = view.house.traces;
  // Her side knows many tiles that nobody has searched. A trap's picture needs the same room.
  const ringed = side !== null && touched.traps.length === 0 && tilePicture("bones");
  const first = [
    home && seat !== null && entry("you", side ? token(view, seat) : pawnPicture(seat), t("map.key.you")),
    unsearched.length > 0 && entry("unsearched", [sign("unsearched"), ringed], t("map.key.unsearched")),
    touched.traps.map((power) => trapPicture(power)),
  ];
  const second = [
    ...(touched.reach ? [entry("reach", h("i"), t("map.key.reach"))] : []),
    ...rareEntries(settled, touched),
  ].slice(0, scene.table.mode === "screen" ? 3 : 2);
  const heard = scream
    ? entry("scream", sign("scream"), t("map.key.scream", { when: age(view.her_turns - scream.her_turns) }))
    : h("span", {}, t("map.key.silence"));
  return [
    h(
      "div",
      { "aria-hidden": true, onclick: () => openLegend(scene) },
      (touched.asked
        ? [[entry("suspect", h("i"), t("map.key.suspect"))], [heard]]
        : [first, second, [heard]]
      ).map((row) => h("p", {}, ...row)),
    ),
    mayAsk(scene) && scene.table.mode !== "screen" && whereButton(scene),
  ];
}

/** @param {Scene} scene */
function whereButton(scene) {
  const toggle = () => {
    if (!asking.delete(scene)) asking.add(scene);
    scene.draw();
  };
  return touchable(
    { class: "where", "data-key": "where", "aria-pressed": asking.has(scene) },
    toggle,
    sign("ghost"),
    t("map.where"),
    h("span", { class: "visually-hidden" }, " ", t("map.where.text")),
  );
}
