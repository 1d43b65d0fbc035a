/**
 * The three routes, with what this player knows of each.
 *
 * @import { Scene } from "../scene.js"
 * @import { Goal, Need } from "../types.js"
 */

import { confirmSheet, h, list, t } from "../../../../static/js/kit.js";
import { openIntro } from "../docks/intro.js";
import { claimSentence } from "../log/sentences.js";
import { button, explained, gloss } from "../parts/controls.js";
import { codeName, placeWords, roomName, tileName } from "../parts/names.js";
import { tilePicture } from "../parts/pictures.js";
import { age } from "../parts/shadows.js";

const FEW_CODES = 6;

/** @param {Scene} scene */
export function openGoals(scene) {
  scene.openSheet(t("goals.title"), () => {
    const { view, isGhost } = scene;
    const aim = isGhost ? "goals.own" : view.her_side ? "goals.hers" : "goals.theirs";
    return [
      h("p", {}, t(aim, { turns: view.rules.last_turn })),
      view.notes.spoiled && h("p", { class: "warning" }, t("goals.spoiled")),
      view.goals.map((goal) => route(scene, goal)),
      gloss(t(isGhost ? "goals.closing.own" : "goals.closing")),
      button(t("goals.how"), () => openIntro(scene), "help"),
      concede(scene),
    ];
  });
}

/**
 * @param {Scene} scene
 * @param {Goal} goal
 */
function route(scene, { route, needs, clues }) {
  return h(
    "section",
    { class: "goal", "data-key": route },
    h("h3", {}, t(`route.${route}`)),
    gloss(t(`route.${route}.text`)),
    needs.map((need) =>
      explained(
        tilePicture(need.tile),
        tileName(need.tile),
        whereabouts(scene, need),
        ...need.claims.map((claim) => claimSentence(scene, claim)),
      ),
    ),
    route === "escape" && !scene.view.safe_open && code(scene),
    route === "slain" && !scene.view.her_side && weakness(scene),
    clues.map((claim) => gloss(claimSentence(scene, claim))),
  );
}

/**
 * @param {Scene} scene
 * @param {Need} need
 */
function whereabouts(scene, { places }) {
  const [place, another] = places;
  if (!place) return t("goals.unknown");
  const where = places.map((place) => placePhrase(scene, place)).join(t("goals.or"));
  if (place.type !== "in_shadow" || place.seen === null || another) return t("goals.is", { where });
  return t("goals.seen", { where, when: age(scene.view.her_turns - place.seen) });
}

/**
 * "in the Study", or "in Ben's hands".
 *
 * @param {Scene} scene
 * @param {Need["places"][number]} place
 * @returns {string}
 */
function placePhrase({ view, table }, place) {
  switch (place.type) {
    case "held_by":
      return place.seat === view.seat ? t("goals.yours") : t("goals.held", { name: table.name(place.seat) });
    case "in_shadow":
      return t("goals.shadow", placeWords(place.shadow));
    case "in_room":
      return t("goals.room", { room: roomName(place.room) });
    case "her_loot":
      return t("goals.loot");
    case "gone":
      return t("goals.lost");
  }
}

/** @param {Scene} scene */
function code({ view }) {
  const { codes, numbers } = view.notes;
  const dials = Object.entries(numbers).map(([number, state]) =>
    h(
      "span",
      { class: `dial dial-${state}`, role: "img", "aria-label": t(`goals.number.${state}`, { number }) },
      number,
    ),
  );
  const count = codes.length;
  return [
    h("div", { class: "dials" }, dials),
    gloss(
      t(count > FEW_CODES ? "goals.codes" : "goals.few_codes", {
        codes: codes.map(codeName).join(", "),
        count,
      }),
    ),
  ];
}

/** @param {Scene} scene */
function weakness({ view }) {
  const harmless = view.notes.harmless.map(tileName);
  return gloss(
    harmless.length > 0 ? t("goals.harmless", { weapons: list(harmless) }) : t("goals.any_weapon"),
  );
}

/** @param {Scene} scene */
function concede(scene) {
  const action = scene.offer("concede");
  const respond = async () => {
    if (!action) return;
    if (!action.on || (await confirmSheet(t("concede.do"), t("concede.text"), t("concede.yes"))))
      scene.act(action);
  };
  return (
    action &&
    button(t(action.on ? "concede.do" : "concede.undo"), respond, "concede", { class: "button quiet" })
  );
}
