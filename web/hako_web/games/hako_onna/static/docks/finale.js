/**
 * The ending fills the screen until the story begins. If there was no way out, its three doors close one by one.
 *
 * @import { Scene } from "../scene.js"
 * @import { RouteStatus } from "../types.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { placeWords, subjects, tileName } from "../parts/names.js";
import { endingPicture, tilePicture } from "../parts/pictures.js";

/** The result's name, its sentence and the winners. @param {Scene} scene */
export function resultWords(scene) {
  const { result = "", winners = [] } = scene.frame.outcome ?? {};
  return h(
    "div",
    { class: "result" },
    h("h2", {}, t(`result.${result}`)),
    h("p", {}, t(`result.${result}.text`, { turns: scene.view.rules.last_turn })),
    h("p", { class: "gloss" }, t("end.winners", { names: subjects(scene, winners), count: winners.length })),
  );
}

/** How a tile was lost. @type {(scene: Scene, loss: RouteStatus["lost"][number]) => string} */
export function lossSentence({ view }, [tile, how]) {
  const place = view.reveal?.places[tile];
  return t(`end.lost.${how}`, {
    tile: tileName(tile),
    ...(place?.type === "in_shadow" && placeWords(place.shadow)),
  });
}

/** @type {(scene: Scene, route: RouteStatus, order: number) => HTMLElement} */
function door(scene, { route, lost: [loss] }, order) {
  return h(
    "li",
    { style: { "--order": order } },
    h(
      "span",
      { class: "last-door", "aria-hidden": true },
      h("span", { class: "last-tile" }, tilePicture(loss?.[0] ?? "back")),
    ),
    h("strong", {}, t(`route.${route}`)),
    loss && h("p", {}, lossSentence(scene, loss)),
  );
}

/** @param {Scene} scene */
export function finale(scene) {
  const { frame, table, view } = scene;
  const result = frame.outcome?.result ?? "";
  const doors =
    result === "no_way_out" && view.reveal?.routes.map((route, order) => door(scene, route, order));
  return h(
    "div",
    { class: "last-scene", "data-result": result },
    h("div", { class: "last-picture" }, endingPicture(result, table.preferences.gentle)),
    h("div", { class: "last-words" }, doors && h("ol", { class: "last-doors" }, doors), resultWords(scene)),
  );
}
