/**
 * What a peek found, and what to do with it.
 *
 * @import { Scene } from "../scene.js"
 * @import { Tile } from "../types.js"
 * @import { Dock } from "./index.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { intentSentence } from "../log/sentences.js";
import { actButton, backButton, button, buttons, commitButton, explained, gloss } from "../parts/controls.js";
import { codeName, lyingText, tileName, tileParts } from "../parts/names.js";
import { figure, tilePicture } from "../parts/pictures.js";
import { claimButtons } from "../sheets/claim.js";
import { numberPad, pickedNumbers } from "./numbers.js";

const DIAL = 1;
/** @type {Record<string, string>} By the kind of tile. */
const TITLES = { diary: "diary", blank: "blank", number: "clue", weakness: "clue" };

/**
 * While the lid creeps open, there is nothing to do but watch it.
 *
 * @param {Scene} scene
 * @param {string} shadow
 * @returns {Dock}
 */
export function liftingDock(scene, shadow) {
  const { view } = scene;
  return {
    name: "lifting",
    title: intentSentence(scene, view.turn.seat, { type: "peek", shadow }),
    body: [h("div", { class: "guttering" }, figure("candle")), h("p", { class: "omen" }, t("peek.lifting"))],
  };
}

/**
 * The tile in front of the visitor. A diary has already left its shadow.
 *
 * @param {Scene} scene
 * @returns {Tile | null}
 */
export function foundTile({ view, frame }) {
  if (view.phase.type !== "peeking" || !view.phase.diary) return view.own?.found ?? null;
  const found = frame.history.findLast((event) => event.type === "diary_found");
  return /** @type {Tile} */ (`diary_${found?.number ?? view.diaries.at(-1)}`);
}

/**
 * @param {Scene} scene
 * @returns {Dock}
 */
export function peekDock(scene) {
  if (scene.choice.page === DIAL) return safeDock(scene);
  const { shadow, diary } = scene.phase("peeking");
  const tile = foundTile(scene) ?? "blank";
  /** @param {true | undefined} take */
  const close = (take) => scene.offer("close_peek", { take, leave: undefined, face_up: undefined });
  const take = close(true);
  const dial = scene.offer("guess_code");
  const leave = t(diary || tile === "blank" ? "peek.close" : "peek.put_back");
  return {
    name: "peek",
    title: t(`peek.title.${TITLES[tileParts(tile).kind] ?? "tile"}`, { tile: tileName(tile) }),
    shadow,
    body: [
      explained(tilePicture(tile), tileName(tile), lyingText(scene.view, tile)),
      buttons(
        button(t("peek.more"), () => openPeekOptions(scene, tile), "more"),
        actButton(scene, close(undefined), leave, { primary: !take && !dial, key: "put_back" }),
        take && commitButton(scene, take, t("peek.take")),
        dial &&
          button(t("peek.dial"), () => scene.choose({ page: DIAL }), "dial", { class: "button primary" }),
      ),
    ],
  };
}

/**
 * One number is for the Stethoscope, and three are a guess.
 *
 * @param {Scene} scene
 * @returns {Dock}
 */
function safeDock(scene) {
  const code = pickedNumbers(scene);
  const { codes, numbers } = scene.view.notes;
  const listen = code.length === 1 && scene.offer("listen", { number: code[0] });
  const guess = scene.offer("guess_code", { code });
  const ruledOut = guess && !codes.some((possible) => String(possible) === String(code));
  const hint = ruledOut ? "safe.ruled_out" : scene.offer("listen") ? "safe.or_listen" : "safe.hint";
  return {
    name: "safe",
    title: t("safe.title"),
    body: [
      numberPad(scene, (number) => numbers[number] !== "out"),
      gloss(t(hint), " ", t("goals.codes", { count: codes.length })),
      buttons(
        backButton(scene),
        listen
          ? commitButton(scene, listen, t("safe.listen", { number: listen.number }))
          : commitButton(scene, guess, guess ? t("safe.guess", { code: codeName(code) }) : t("code.pick")),
      ),
    ],
  };
}

/**
 * @param {Scene} scene
 * @param {Tile} tile
 */
function openPeekOptions(scene, tile) {
  const { shadow } = scene.phase("peeking");
  scene.openSheet(t("peek.options"), () => {
    const closings = scene.offers("close_peek").filter(({ leave, face_up }) => leave || face_up);
    return [
      explained(tilePicture(tile), tileName(tile), lyingText(scene.view, tile)),
      scene.offers("show_find").map((show) =>
        actButton(scene, show, t("card.show", { name: scene.table.name(show.to) }), {
          key: `show-${show.to}`,
        }),
      ),
      closings.map((close) => {
        const key = `peek.${close.leave ? "swap" : "face_up"}.${close.take ? "taking" : "leaving"}`;
        const label = t(key, { tile: close.leave ? tileName(close.leave) : "" });
        return actButton(scene, close, label, { key: `close-${close.take}-${close.leave}` });
      }),
      claimButtons(scene, tile, shadow),
    ];
  });
}
