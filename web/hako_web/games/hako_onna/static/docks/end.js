/**
 * Who won and why, and her secrets. The map beside it shows every tile and ghost.
 *
 * @import { Scene } from "../scene.js"
 * @import { Reveal } from "../types.js"
 * @import { Dock } from "./index.js"
 */

import { h, list, lodge, t } from "../../../../static/js/kit.js";
import { whatARealGameAdds } from "../guide.js";
import { button, explained } from "../parts/controls.js";
import { codeName, ghostName, itemName, placeWords, powerName, ROUTES, tileName } from "../parts/names.js";
import { endingPicture, tilePicture } from "../parts/pictures.js";
import { finale, lossSentence, resultWords } from "./finale.js";

/** @type {(scene: Scene) => Dock} */
export function endDock(scene) {
  const { frame, table, view } = scene;
  const { result = "", winners = [] } = frame.outcome ?? {};
  const reveal = /** @type {Reveal} */ (view.reveal);
  const escaped = ROUTES.includes(result);
  const headline = t(escaped ? "end.visitors" : "end.ghost");
  const won = escaped || scene.isGhost ? "end.won" : "end.won_dead";
  const verdict = view.seat === null ? "" : t(winners.includes(view.seat) ? won : "end.lost");
  const replaying = table.mode === "replay";
  const title = [headline, !replaying && verdict].filter(Boolean).join(" ");
  const skip = button(t("reveal.stop"), () => scene.reveal.stop(), "reveal");
  if (scene.revealing)
    return { name: "story", title, shadow: scene.revealing.beat.shadow ?? undefined, body: [skip] };
  if (scene.reveal.coming) {
    return { name: "end", title, body: [finale(scene), h("p", { class: "omen" }, t("reveal.coming")), skip] };
  }
  return {
    name: "end",
    title,
    body: [
      h(
        "div",
        { class: "ending", "data-result": result },
        endingPicture(result, table.preferences.gentle),
        resultWords(scene),
      ),
      !replaying && [
        lodge("end-actions", table.endActions()),
        button(t("reveal.play"), () => scene.reveal.replay(), "reveal"),
      ],
      whatARealGameAdds(scene),
      h("h3", {}, t("end.routes")),
      ...reveal.routes.map((route) => routeEnding(scene, route, result)),
      h("h3", {}, t("end.secrets")),
      secrets(scene, reveal),
    ],
  };
}

/**
 * @param {Scene} scene
 * @param {Reveal["routes"][number]} route
 * @param {string} result
 */
function routeEnding(scene, { route, needs, lost: losses }, result) {
  const state = route === result ? "taken" : losses.length > 0 ? "closed" : "open";
  const lines = needs.map((tile) => {
    const lost = losses.find(([which]) => which === tile);
    const place = scene.view.reveal?.places[tile];
    const values = { tile: tileName(tile), ...(place?.type === "in_shadow" && placeWords(place.shadow)) };
    if (lost) return lossSentence(scene, lost);
    if (place?.type === "held_by") return t("end.held", { ...values, name: scene.table.name(place.seat) });
    return place?.type === "in_shadow" && t("end.lay", values);
  });
  return h(
    "div",
    { class: `route route-${state}` },
    explained(
      tilePicture(needs[0] ?? "back"),
      t(`end.route.${state}`, { route: t(`route.${route}`) }),
      ...(state === "taken" ? [] : lines),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {Reveal} reveal
 */
function secrets(scene, reveal) {
  const { view, table } = scene;
  const powers = reveal.powers.map(powerName);
  // Nobody scrolls a television. Its map shows the ghosts, and its routes who held what mattered.
  const brief = table.mode === "screen";
  const [hidden, visitors, gone] = brief ? [{}, [], []] : [reveal.hidden, view.visitors, reveal.gone];
  const lines = [
    reveal.code.length > 0 && t("secret.code", { code: codeName(reveal.code) }),
    reveal.weakness && t("secret.weakness", { weapon: tileName(reveal.weakness) }),
    ...Object.entries(hidden).map(([seat, shadow]) =>
      t(Number(seat) === scene.you ? "secret.hidden.you" : "secret.hidden", {
        ghost: ghostName(scene, Number(seat)),
        ...placeWords(shadow),
      }),
    ),
    !brief && powers.length > 0 && t("secret.powers", { powers: list(powers) }),
    reveal.cursed !== null && t("secret.cursed", { name: table.name(reveal.cursed) }),
    gone.length > 0 && t("secret.gone", { powers: list(gone.map(powerName)) }),
    reveal.loot_item && t("her.loot", { loot: itemName(reveal.loot_item) }),
    reveal.loot_tile && t("her.loot", { loot: tileName(reveal.loot_tile) }),
    ...visitors.map(({ seat }) => {
      const held = reveal.held[seat] ?? [];
      return held.length > 0 && t("secret.held", { name: table.name(seat), tiles: list(held.map(tileName)) });
    }),
  ];
  return h("ul", { class: "facts" }, ...lines.map((line) => line && h("li", {}, line)));
}
