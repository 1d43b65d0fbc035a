/**
 * What this player knows of a shadow: as a small mark, in words, and as a large card for the dock.
 *
 * @import { Scene } from "../scene.js"
 * @import { Child } from "../types.js"
 *
 * @typedef {object} Knowledge
 * @property {"bare" | "face_up" | "stack" | "ghost" | "seen" | "claimed" | "looked" | "unseen"} state
 * @property {string} [tile]
 * @property {number} [count] A stack's height.
 * @property {number} [age] Her turns since it was seen, claimed or looked at.
 * @property {number} [seat] Who claimed or looked.
 * @property {boolean} [doubtful]
 *
 * @typedef {object} Passing What the map adds to a mark.
 * @property {number} [peeker] Who has peeked there since the player's last turn.
 * @property {boolean} [planned]
 * @property {number} [trap] Its power.
 * @property {Parameters<typeof finger>[0]} [finger]
 */

import { h, list, t } from "../../../../static/js/kit.js";
import { touchable } from "./controls.js";
import { ghostName, placeName, say, tileName } from "./names.js";
import { finger, glyph, placePicture, seatColour, sign, tilePicture, trapPicture } from "./pictures.js";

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
  if (typeof look === "string") return { state: "face_up", tile: look };
  if ((look === 0 && underWay) || shadow === view.her_side?.bare) return { state: "bare" };
  if (look > 1 && !view.her_side) return { state: "stack", count: look };
  if (view.notes.ghosts.includes(shadow) && !view.her_side) return { state: "ghost" };
  /** @param {{her_turns: number}} then */
  const since = (then) => view.her_turns - then.her_turns;
  const mark = view.notes.marks[shadow];
  if (mark) {
    return {
      state: "seen",
      tile: mark.tile,
      age: mark.seen ? since(mark) : undefined,
      doubtful: mark.doubtful,
    };
  }
  const claim = claimsAbout(view, shadow).at(-1);
  if (claim) return { state: "claimed", tile: claim.tile, seat: claim.seat, age: since(claim) };
  const last = view.house.traces.looks[shadow];
  return last?.kept ? { state: "looked", seat: last.seat, age: since(last) } : { state: "unseen" };
}

/** @type {(scene: Scene, shadow: string) => boolean} */
export const isUnsearched = ({ view, underWay }, shadow) =>
  underWay && view.house.traces.unsearched.includes(shadow);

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
  return seatsAt((revealing?.beat ?? view.reveal ?? view.her_side)?.hidden, shadow);
}

/**
 * Whether the notebook warns that a ghost might be there.
 *
 * @param {Scene} scene
 * @param {string} shadow
 */
export function isSuspect({ view }, shadow) {
  if (view.her_side || view.reveal) return false;
  return Object.values(view.notes.whereabouts ?? {}).some((shadows) => shadows.includes(shadow));
}

/**
 * @param {Scene} scene
 * @param {string} shadow
 * @param {Passing} [passing]
 */
export function shadowMark(scene, shadow, passing = {}) {
  const { view } = scene;
  const known = knowledge(scene, shadow);
  const { peeker } = passing;
  const haunted = ghostsIn(scene, shadow).length > 0;
  const unsearched = isUnsearched(scene, shadow) && !["stack", "ghost"].includes(known.state);
  const face = passing.trap === undefined ? markFace(scene, known) : [trapPicture(passing.trap)];
  const plain = haunted
    ? sign("ghost")
    : unsearched
      ? sign("unsearched")
      : peeker !== undefined && sign("tick");
  const pencil = !view.reveal && scene.pencil.marks[shadow];
  const planned = passing.planned || seatsAt(view.her_side?.plans, shadow).length > 0;
  const seat = known.seat ?? peeker;
  /** @type {(name: string, picture: Child) => Element} */
  const pip = (name, picture) => h("span", { class: ["pip", name] }, picture);
  return h(
    "span",
    {
      class: [
        "mark",
        `mark-${known.state}`,
        known.tile === "blank" && face && passing.trap === undefined && "dust",
        face && known.doubtful && "doubtful",
        haunted && "haunted",
        unsearched && (face || haunted) && "ringed",
        peeker !== undefined && "fresh",
      ],
      style: seat === undefined ? {} : seatColour(seat),
      inert: true,
    },
    face ?? plain,
    passing.finger && finger(passing.finger),
    planned && pip("mark-plan", sign("flag")),
    pencil && pip(`mark-pencil pencil-${pencil}`, glyph(pencil)),
    seatsAt(view.her_side?.forecasts, shadow).length > 0 && pip("mark-forecast", glyph("point")),
  );
}

/**
 * Dust has no picture unless it lies face up, which shows that no ghost is there.
 *
 * @param {Scene} scene
 * @param {Knowledge} known
 * @returns {Element[] | undefined}
 */
function markFace({ view }, { state, tile }) {
  if (state === "stack" || state === "ghost") return [sign("ghost")];
  if (state === "looked") return [sign("looked")];
  if (!tile || (tile === "blank" && (state === "seen" || view.reveal))) return undefined;
  const picture = tilePicture(tile === "safe" && view.safe_open ? "safe-open" : tile);
  return state === "claimed" ? [sign("claim"), picture] : [picture];
}

/** Such as "Stake" or "Ben looked". @param {Scene} scene @param {string} shadow */
function shadowTitle(scene, shadow) {
  const { state, tile, count = 0, seat } = knowledge(scene, shadow);
  if (state === "unseen" && isUnsearched(scene, shadow)) return t("shadow.unsearched");
  return say(scene, `shadow.${state}`, seat, { tile: tile ? tileName(tile) : "", count });
}

/**
 * A few words: "Stake, 2 turns ago".
 *
 * @param {Scene} scene
 * @param {string} shadow
 */
export function shadowSummary(scene, shadow) {
  const known = knowledge(scene, shadow);
  const what = shadowTitle(scene, shadow);
  return known.age === undefined ? what : t("shadow.dated", { what, when: age(known.age) });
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
  const { view } = scene;
  const ghosts = ghostsIn(scene, shadow).map((seat) => ghostName(scene, seat));
  const pencil = !view.reveal && scene.pencil.marks[shadow];
  const { state, doubtful } = knowledge(scene, shadow);
  const look = scene.underWay && state !== "looked" && view.house.traces.looks[shadow];
  const facts = [
    ghosts.length > 0 && t("shadow.ghosts", { ghosts: list(ghosts) }),
    doubtful && t("shadow.doubtful"),
    state !== "unseen" && isUnsearched(scene, shadow) && t("shadow.unsearched.fact"),
    look &&
      look.seat !== view.seat &&
      say(scene, "shadow.look", look.seat, { when: age(view.her_turns - look.her_turns) }),
    shadow === view.rules.safe && !view.safe_open && !view.reveal && t("shadow.safe"),
    isSuspect(scene, shadow) && t("shadow.suspect"),
    pencil && t("shadow.pencil", { mark: t(`pencil.${pencil}`) }),
    ...claimsAbout(view, shadow).map(({ seat, tile, her_turns }) =>
      say(scene, "shadow.claim", seat, {
        tile: tileName(tile),
        when: age(view.her_turns - her_turns),
      }),
    ),
    ...seatsAt(view.her_side?.plans, shadow).map((seat) => say(scene, "shadow.plan", seat)),
    ...seatsAt(view.her_side?.forecasts, shadow).map((seat) => say(scene, "shadow.forecast", seat)),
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
    const known = knowledge(scene, shadow);
    return touchable(
      {
        class: ["shadow-card", open && (open(shadow) ? "ready" : "dim")],
        "data-key": shadow,
        "aria-pressed": chosen?.includes(shadow),
      },
      () => respond(shadow),
      h(
        "span",
        { class: "shadow-art", "aria-hidden": true, inert: true },
        placePicture(shadow),
        shadowMark(scene, shadow),
      ),
      h("strong", {}, placeName(shadow)),
      h("small", {}, shadowTitle(scene, shadow)),
      known.age !== undefined && !scene.view.her_side && h("small", { class: "age" }, age(known.age)),
      h("span", { class: "visually-hidden" }, shadowFacts(scene, shadow).join(" ")),
    );
  });
  const row = h("div", { class: ["shadow-row", caption && "preview"], "data-key": room }, cards);
  return caption ? [h("p", { class: "gloss row-caption" }, caption), row] : [row];
}
