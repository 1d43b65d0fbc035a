/** The game in words, for whoever reads along and for screen readers. It never says when to cry. */

import { list, t } from "../../../static/js/kit.js";
import { seatsHere } from "./offers.js";
import { COLOURS } from "./pictures.js";

/** @import {CriesJudged, Event, Frame, Ghosts, Table} from "./types.js" */

/**
 * What the table is waiting for.
 *
 * @param {Frame} frame
 * @param {Table} table
 */
export function prompt({ view, outcome }, table) {
  if (outcome) return t(`night.${outcome.result}`);
  const here = seatsHere(table);
  const seat = view.step?.seat ?? view.roller;
  const who = here.length === 1 && here[0] === seat ? "you" : "other";
  const name = table.name(seat);
  if (view.step) return t(`prompt.${view.step.kind}.${who}`, { name });
  if (view.phase === "cry") {
    const asks = who === "other" && view.face !== "yellow" && view.face !== "black";
    return t(asks ? "prompt.face.help" : "prompt.face", { name, face: t(`face.${view.face}`) });
  }
  return t(`prompt.roll.${who}`, { name });
}

/**
 * What the players at this device are asked. Only a friend's roll, with the sand running, closes a sheet: bots
 * roll every few seconds, and would leave no time to use the menu.
 *
 * @param {Frame} frame
 * @param {Table} table
 * @returns {import("../../../static/js/kit/prompt.js").Question | null}
 */
export function question(frame, table) {
  const { roll, roller, phase, step, pace } = frame.view;
  const asked = table.local.some((seat) => seat.frame.legal.length > 0);
  if (!asked) return null;
  const key = [roll, phase, step?.seat, step?.kind].join(" ");
  const race = phase === "cry";
  const urgent = race && pace === "timed" && !table.players[roller]?.bot;
  return { key, text: prompt(frame, table), urgent, race };
}

/** @param {Ghosts} ghosts */
export function handInWords(ghosts) {
  const held = COLOURS.filter((colour) => ghosts[colour]);
  const counts = held.map((colour) =>
    t("hand.some", { number: ghosts[colour], colour: t(`colour.${colour}`) }),
  );
  return held.length ? t("hand.holds", { ghosts: list(counts) }) : t("hand.empty");
}

/**
 * Everything since the die last landed.
 *
 * @param {Frame} frame
 */
export function thisRoll({ history }) {
  return history.slice(history.map((event) => event.type).lastIndexOf("die_rolled") + 1);
}

/**
 * @param {Event} event
 * @param {Table} table
 * @returns {string[]}
 */
export function sentences(event, table) {
  switch (event.type) {
    case "cries_judged":
      return verdict(event, table);
    case "sent_home":
    case "took_back":
      return [
        t(`story.${event.type}`, { name: table.name(event.seat), colour: t(`colour.${event.colour}`) }),
      ];
    case "nothing_to_take":
      return [t("story.nothing_to_take")];
    case "ray_laid":
      return [t("story.ray_laid")];
    default:
      return [];
  }
}

/**
 * @param {CriesJudged} event
 * @param {Table} table
 */
function verdict({ race, winner, wrong }, table) {
  const lines = [];
  if (race) lines.push(winner === null ? t("story.missed") : t("story.won", { name: table.name(winner) }));
  if (wrong.length) {
    const names = list(wrong.map((seat) => table.name(seat)));
    lines.push(t(race ? "story.wrong.no_ghost" : "story.wrong.no_race", { names }));
  }
  return lines;
}

/**
 * The latest roll in one line. How the cries went matters more than which ghost flew.
 *
 * @param {Frame} frame
 * @param {Table} table
 */
export function news(frame, table) {
  if (frame.outcome) return t(`night.${frame.outcome.result}.more`);
  if (frame.view.roll === 0) return t("story.goal");
  const told = thisRoll(frame).map((event) => sentences(event, table));
  return told.find((lines) => lines.length)?.at(-1) ?? "";
}
