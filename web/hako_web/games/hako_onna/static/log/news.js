/**
 * What a player could not watch: the time that they looked away, and the time that their eyes were closed. Also
 * the page of a diary that has just been found.
 *
 * @import { Scene } from "../scene.js"
 * @import { Event, Tabletop, View } from "../types.js"
 */

import { t } from "../../../../static/js/kit.js";
import { doorName, placeWords, roomName, tileName, tileText } from "../parts/names.js";
import { talkFor } from "./asks.js";
import { logLines } from "./sentences.js";

const MOST_MISSED = 4;
const MOST_TALK = 6;
/** News stays at least this long, and then goes with the next flip. */
const READING_MS = 7000;

/**
 * @param {Scene} scene
 * @param {View | undefined} before The view that was on screen until now.
 * @returns {Scene["news"]}
 */
export function newsFor(scene, before) {
  const { frame, view } = scene;
  const { history, missed, events } = frame;
  if (view.reveal || scene.table.mode === "replay") return null;
  const until = performance.now() + READING_MS;
  if (missed > 0) {
    const lines = logLines(scene, history.slice(-missed));
    const weighty = lines.filter(({ tone }) => tone !== "plain");
    const told = (lines.length > MOST_MISSED && weighty.length > 0 ? weighty : lines).slice(-MOST_MISSED);
    const key = `missed-${history.length - missed}`;
    if (told.length > 1) return { key, until, title: t("news.missed"), lines: told.map(({ text }) => text) };
  }
  const opened = events.some(({ type }) => type === "eyes_opened") && !view.her_side;
  if (opened && view.her_turns === 0 && view.own && !scene.table.guide) {
    return {
      key: "newcomer",
      until,
      yields: true,
      title: t("news.newcomer"),
      lines: [t("news.newcomer.text")],
    };
  }
  if (opened && before && view.her_turns > 0) {
    const scream = lastScream(history);
    const lines = [
      t(scream ? "news.scream" : "news.silence", { room: scream ? roomName(scream) : "" }),
      ...changes(before.table, view),
    ];
    return { key: `eyes-${view.her_turns}`, until, title: t("news.eyes"), lines };
  }
  if (events.some(({ type }) => type === "died")) return null;
  const diary = events.findLast((event) => event.type === "diary_found");
  // Whoever found it by a peek is reading it already.
  if (diary && !(view.phase.type === "peeking" && view.turn.seat === scene.you)) {
    const tile = `diary_${diary.number}`;
    return { key: tile, until, yields: true, title: tileName(tile), lines: [tileText(tile)] };
  }
  const talk = logLines(scene, talkFor(frame, scene.you)).map(({ text }) => text);
  if (talk.length > 0) {
    const lines = talk.length > MOST_TALK ? [...talk.slice(0, MOST_TALK - 1), t("ask.more")] : talk;
    return { key: `talk-${history.length}`, until, title: "", lines };
  }
  const read = performance.now() > (scene.news?.until ?? 0);
  return read && events.some(({ type }) => type === "card_flipped" || type === "passed") ? null : scene.news;
}

/** The room that she screamed from in her latest turn, if she did. @param {Event[]} history */
export function lastScream(history) {
  const last = history.findLast(({ type }) => type === "screamed" || type === "her_turn_began");
  return last?.type === "screamed" ? last.room : undefined;
}

/**
 * @param {Tabletop} before
 * @param {View} view
 */
function changes(before, { table: now, notes }) {
  const shadows = Object.entries(now.shadows)
    .filter(([shadow, look]) => look !== before.shadows[shadow])
    .map(([shadow, look]) => {
      if (look === 1 && notes.ghosts.includes(shadow)) return t("news.ghost", placeWords(shadow));
      const change = typeof look === "string" ? "face_up" : (["bare", "face_down"][look] ?? "stack");
      return t(`news.${change}`, placeWords(shadow));
    });
  const used = before.slots.filter((filled, slot) => filled && !now.slots[slot]).length;
  return [
    ...(now.barrier ? [t("news.barrier", { door: doorName(now.barrier) })] : []),
    ...(used > 0 ? [t("news.power", { count: used })] : []),
    ...shadows,
  ];
}
