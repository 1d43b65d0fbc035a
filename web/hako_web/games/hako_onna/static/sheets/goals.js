/**
 * The three routes, with what this player knows of each.
 *
 * @import { Scene } from "../scene.js"
 */

import { confirmSheet, h, list, t } from "../../../../static/js/kit.js";
import { openIntro } from "../docks/intro.js";
import { claimSentence } from "../log/sentences.js";
import { button, explained, gloss } from "../parts/controls.js";
import { codeName, NUMBERS, placeWords, tileName, WEAPONS } from "../parts/names.js";
import { tilePicture } from "../parts/pictures.js";
import { age } from "../parts/shadows.js";
import { openBriefing } from "./briefing.js";
import { isClue } from "./claim.js";

const FEW_CODES = 6;

/** @param {Scene} scene */
export function openGoals(scene) {
  scene.openSheet(t("goals.title"), () => {
    const { view } = scene;
    const weapons = view.her_side?.weakness ? [view.her_side.weakness] : view.notes.weaknesses;
    return [
      h(
        "p",
        {},
        t(scene.isGhost ? "goals.own" : view.her_side ? "goals.hers" : "goals.theirs", {
          turns: view.rules.last_turn,
        }),
      ),
      route(
        scene,
        "escape",
        view.safe_open ? ["key", "exit"] : ["safe", "exit"],
        !view.safe_open && code(scene),
      ),
      route(scene, "slain", weapons, weakness(scene)),
      route(scene, "peace", ["mary", "bones"]),
      gloss(t(scene.isGhost ? "goals.closing.own" : "goals.closing")),
      view.her_side && !scene.isGhost
        ? button(t("briefing.title"), () => openBriefing(scene), "help")
        : button(t("goals.how"), () => openIntro(scene), "help"),
      concede(scene),
    ];
  });
}

/**
 * @param {Scene} scene
 * @param {string} name
 * @param {string[]} tiles
 * @param {import("../types.js").Child} [puzzle]
 */
function route(scene, name, tiles, puzzle) {
  return h(
    "section",
    { class: "goal", "data-key": name },
    h("h3", {}, t(`route.${name}`)),
    gloss(t(`route.${name}.text`)),
    tiles.map((tile) =>
      explained(
        tilePicture(tile),
        tileName(tile),
        whereabouts(scene, tile),
        ...claims(scene, (said) => said === tile),
      ),
    ),
    puzzle,
  );
}

/**
 * @param {Scene} scene
 * @param {any} tile
 */
function whereabouts(scene, tile) {
  const { notes, own, rules, her_side: side } = scene.view;
  const holder = Object.entries(notes.carrying).find(([, tiles]) => tiles.includes(tile))?.[0];
  const shadow = Object.keys(notes.marks).find((place) => notes.marks[place]?.tile === tile);
  if (own?.tiles.includes(tile)) return t("goals.yours");
  if (notes.lost.includes(tile)) return t("goals.lost");
  if (side?.loot_tile === tile) return t("goals.loot");
  if (holder) return t("goals.held", { name: scene.table.name(Number(holder)) });
  if (shadow) {
    const { her_turns: then = 0, doubtful } = notes.marks[shadow] ?? {};
    const seen = t("goals.seen", { ...placeWords(shadow), when: age(scene.view.her_turns - then) });
    return doubtful ? `${seen} ${t("shadow.doubtful")}` : seen;
  }
  return tile === "safe" ? t("goals.safe", placeWords(rules.safe)) : t("goals.unknown");
}

/**
 * @param {Scene} scene
 * @param {(tile: string) => boolean} about
 */
function claims(scene, about) {
  return scene.view.claims.filter(({ tile }) => about(tile)).map((claim) => claimSentence(scene, claim));
}

/** @param {Scene} scene */
function code(scene) {
  const { her_side: side, notes } = scene.view;
  const codes = side?.code.length ? [side.code] : notes.codes;
  const numbers = NUMBERS.map((number) => {
    const count = codes.filter((possible) => possible.includes(number)).length;
    const state = count === 0 ? "out" : count === codes.length ? "in" : "maybe";
    return h(
      "span",
      { class: `dial dial-${state}`, role: "img", "aria-label": t(`goals.number.${state}`, { number }) },
      number,
    );
  });
  const few = codes.length <= FEW_CODES;
  return [
    h("div", { class: "dials" }, numbers),
    gloss(
      few
        ? t("goals.few_codes", { codes: codes.map(codeName).join(", "), count: codes.length })
        : t("goals.codes", { count: codes.length }),
    ),
    ...claims(scene, (tile) => isClue(tile) && tile.startsWith("number")).map((line) => gloss(line)),
  ];
}

/** @param {Scene} scene */
function weakness(scene) {
  const { her_side: side, notes } = scene.view;
  const harmless = WEAPONS.filter((weapon) => !notes.weaknesses.includes(weapon)).map(tileName);
  return [
    !side &&
      gloss(harmless.length > 0 ? t("goals.harmless", { weapons: list(harmless) }) : t("goals.any_weapon")),
    ...claims(scene, (tile) => tile.startsWith("not_")).map((line) => gloss(line)),
  ];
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
