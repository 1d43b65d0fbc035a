/**
 * What this player knows of a shadow: as a small mark, in words, and as a large card for the dock.
 *
 * @import { Scene } from "../scene.js"
 *
 * @typedef {object} Knowledge
 * @property {"bare" | "face_up" | "stack" | "seen" | "claimed" | "unseen"} state
 * @property {string} [tile]
 * @property {number} [count] A stack's height, or how many of her turns ago the tile was seen.
 * @property {boolean} [doubtful]
 */

import { h, list, t } from "../../../../static/js/kit.js";
import { touchable } from "./controls.js";
import { ghostName, placeName, tileName } from "./names.js";
import { glyph, placePicture, seatColour, tilePicture, token } from "./pictures.js";

/**
 * @param {Scene} scene
 * @param {string} shadow
 * @returns {Knowledge}
 */
export function knowledge({ view, underWay, revealing }, shadow) {
  if (revealing) return { state: "unseen" };
  if (view.reveal) {
    const tile = view.reveal.tiles[shadow];
    return tile ? { state: "face_up", tile } : { state: "bare" };
  }
  const look = view.table.shadows[shadow] ?? 0;
  const mark = view.notes.marks[shadow];
  if (typeof look === "string") return { state: "face_up", tile: look };
  if ((look === 0 && underWay) || shadow === view.her_side?.bare) return { state: "bare" };
  if (look > 1 && !view.her_side) return { state: "stack", count: look };
  if (mark) {
    return {
      state: "seen",
      tile: mark.tile,
      count: view.her_turns - mark.her_turns,
      doubtful: mark.doubtful,
    };
  }
  const claim = claimsAbout(view, shadow).at(-1);
  return claim ? { state: "claimed", tile: claim.tile } : { state: "unseen" };
}

/** @type {(view: Scene["view"], shadow: string) => Scene["view"]["claims"]} */
const claimsAbout = (view, shadow) => view.claims.filter((claim) => claim.shadow === shadow);

/** @type {(places: Record<number, string> | undefined, shadow: string) => number[]} */
const seatsAt = (places = {}, shadow) =>
  Object.keys(places)
    .map(Number)
    .filter((seat) => places[seat] === shadow);

/**
 * The ghosts that this player knows to be there.
 *
 * @param {Scene} scene
 * @param {string} shadow
 */
function ghostsIn({ view, revealing }, shadow) {
  // In the reveal she walks the map as a pawn.
  if (revealing) return seatsAt(revealing.beat.hidden, shadow).filter((seat) => seat !== view.ghost);
  return seatsAt((view.reveal ?? view.her_side)?.hidden, shadow);
}

/**
 * Whether the notebook warns that a ghost might be there.
 *
 * @param {Scene} scene
 * @param {string} shadow
 */
function suspect({ view }, shadow) {
  if (view.her_side || view.reveal) return false;
  return Object.values(view.notes.whereabouts ?? {}).some((shadows) => shadows.includes(shadow));
}

/**
 * @param {Scene} scene
 * @param {string} shadow
 */
export function shadowMark(scene, shadow) {
  const { view } = scene;
  const { state, tile, count, doubtful } = knowledge(scene, shadow);
  const claim = view.reveal ? undefined : claimsAbout(view, shadow).at(-1);
  const pencil = !view.reveal && scene.pencil.marks[shadow];
  const ghosts = ghostsIn(scene, shadow);
  const face = tile === "safe" && view.safe_open ? "safe-open" : (tile ?? "back");
  return h(
    "span",
    {
      class: [
        "mark",
        `mark-${state}`,
        tile === "blank" && "mark-blank",
        suspect(scene, shadow) && "suspect",
        ghosts.length > 0 && "haunted",
      ],
    },
    state !== "bare" && tilePicture(face),
    Boolean(count || doubtful) && h("span", { class: "mark-count" }, doubtful ? "?" : count),
    claim && h("span", { class: "mark-claim", style: seatColour(claim.seat) }),
    pencil && h("span", { class: `mark-pencil pencil-${pencil}` }, glyph(pencil)),
    ghosts.length > 0 &&
      h("span", { class: "mark-ghosts" }, ...ghosts.map((seat) => token(view, seat, "ghost"))),
    seatsAt(view.her_side?.plans, shadow).map((seat) => h("span", { class: "mark-plan" }, token(view, seat))),
    seatsAt(view.her_side?.forecasts, shadow).length > 0 &&
      h("span", { class: "mark-forecast" }, glyph("point")),
  );
}

/**
 * A few words: "Stake, 2 turns ago".
 *
 * @param {Scene} scene
 * @param {string} shadow
 */
export function shadowSummary(scene, shadow) {
  const { state, tile, count = 0 } = knowledge(scene, shadow);
  const what = t(`shadow.${state}`, { tile: tile ? tileName(tile) : "", count });
  return state === "seen" ? t("shadow.dated", { what, when: age(count) }) : what;
}

/** @param {number} count Her turns since. */
export const age = (count) => (count > 0 ? t("shadow.age", { count }) : t("shadow.fresh"));

/**
 * All that is known, a sentence each.
 *
 * @param {Scene} scene
 * @param {string} shadow
 */
export function shadowFacts(scene, shadow) {
  const { view, table } = scene;
  const ghosts = ghostsIn(scene, shadow).map((seat) => ghostName(scene, seat));
  const pencil = !view.reveal && scene.pencil.marks[shadow];
  const facts = [
    ghosts.length > 0 && t("shadow.ghosts", { ghosts: list(ghosts) }),
    knowledge(scene, shadow).doubtful && t("shadow.doubtful"),
    shadow === view.rules.safe && !view.safe_open && !view.reveal && t("shadow.safe"),
    suspect(scene, shadow) && t("shadow.suspect"),
    pencil && t("shadow.pencil", { mark: t(`pencil.${pencil}`) }),
    ...claimsAbout(view, shadow).map(({ seat, tile, her_turns }) =>
      t("shadow.claim", {
        name: table.name(seat),
        tile: tileName(tile),
        when: age(view.her_turns - her_turns),
      }),
    ),
    ...seatsAt(view.her_side?.plans, shadow).map((seat) => t("shadow.plan", { name: table.name(seat) })),
    ...seatsAt(view.her_side?.forecasts, shadow).map((seat) =>
      t("shadow.forecast", { name: table.name(seat) }),
    ),
  ];
  return facts.filter((fact) => typeof fact === "string");
}

/**
 * A room's shadows, large enough for a thumb.
 *
 * @param {Scene} scene
 * @param {string} room
 * @param {(shadow: string) => void} respond
 * @param {{chosen?: (string | undefined)[], open?: (shadow: string) => unknown, caption?: string}} [how] Which
 *   are chosen, and which can be. A row with a caption is only for looking at.
 */
export function shadowRow(scene, room, respond, { chosen, open, caption } = {}) {
  const cards = scene.shadowsIn(room).map((shadow) => {
    const { state, tile = "", count = 0 } = knowledge(scene, shadow);
    return touchable(
      {
        class: ["shadow-card", open && (open(shadow) ? "ready" : "dim")],
        "data-key": shadow,
        "aria-pressed": chosen?.includes(shadow),
      },
      () => respond(shadow),
      h(
        "span",
        { class: "shadow-art", "aria-hidden": true },
        placePicture(shadow),
        shadowMark(scene, shadow),
      ),
      h("strong", {}, placeName(shadow)),
      h("small", {}, state === "seen" ? tileName(tile) : shadowSummary(scene, shadow)),
      state === "seen" && h("small", { class: "age" }, age(count)),
      h("span", { class: "visually-hidden" }, shadowFacts(scene, shadow).join(" ")),
    );
  });
  const row = h("div", { class: ["shadow-row", caption && "preview"], "data-key": room }, cards);
  return caption ? [h("p", { class: "gloss row-caption" }, caption), row] : [row];
}
