/**
 * Your own cards, Ask, Goals and Chat.
 *
 * @import { Scene } from "../scene.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { setPowers } from "../docks/her-powers.js";
import { touchable } from "../parts/controls.js";
import { figure, glyph } from "../parts/pictures.js";
import { unanswered } from "../sheets/answers.js";
import { openAsk } from "../sheets/ask.js";
import { ownCards } from "../sheets/cards.js";
import { openGoals } from "../sheets/goals.js";
import { openRoom } from "../sheets/place.js";
import { powerButton } from "../sheets/power.js";

/**
 * @param {string} name
 * @param {() => void} respond
 * @param {import("../types.js").Child} [badge]
 */
function tab(name, respond, badge) {
  return touchable(
    { class: "icon-button tab", "data-key": name },
    respond,
    glyph(name),
    t(`band.${name}`),
    badge,
  );
}

/**
 * @param {Scene} scene
 * @param {boolean} covered
 */
function cover(scene, covered) {
  scene.covered = covered;
  scene.draw();
}

/** @param {Scene} scene */
export function hand(scene) {
  const { view, table } = scene;
  const powers = view.her_side && [...setPowers(scene), ...view.her_side.hand];
  const cards = powers ? powers.map((power) => powerButton(scene, power)) : ownCards(scene);
  const asked = unanswered(scene);
  const empty = table.mode === "player" && !view.reveal && t(powers ? "band.no_powers" : "band.no_cards");
  return h(
    "div",
    { class: "hand", "data-key": "hand" },
    h(
      "div",
      { class: "card-row", role: "group", "aria-label": t(powers ? "band.powers" : "band.cards") },
      cards.length > 0 ? cards : h("span", { class: "gloss" }, empty),
    ),
    view.her_side && scene.plays && tab("hide", () => cover(scene, true)),
    scene.plays &&
      view.remarks.ask &&
      tab("ask", () => openAsk(scene, openRoom), asked > 0 && h("span", { class: "badge" }, asked)),
    tab("goals", () => openGoals(scene)),
    table.openChat &&
      tab("chat", table.openChat, table.unread > 0 && h("span", { class: "badge" }, table.unread)),
  );
}

/** All that shows while her side hides its screen from the sofa. @param {Scene} scene */
export function screenCover(scene) {
  const { window, seat } = scene.view;
  const waited = seat !== null && !window && scene.frame.wait?.seats.includes(seat);
  return touchable(
    { class: "screen-cover", "data-key": "cover", "data-home": true },
    () => cover(scene, false),
    figure("candle"),
    h("h1", {}, t(waited ? "band.covered.waited" : "band.covered")),
  );
}
