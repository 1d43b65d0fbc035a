/**
 * The words of asks and responses.
 *
 * @import { Reader } from "../parts/names.js"
 * @import { Event, EventOf, Message, OpenAsk } from "../types.js"
 */

/** @type {Set<Event["type"]>} */
const TALK = new Set([
  "asked",
  "asked_aside",
  "responded",
  "responded_aside",
  "claimed",
  "power_claimed",
  "planned",
]);

/** @param {Event} event */
export const isTalk = (event) => TALK.has(event.type);

/**
 * On her side the same asks mean other things.
 *
 * @param {OpenAsk["want"]} want
 * @param {boolean} aside
 */
export const meaning = (want, aside) =>
  aside && want === "know" ? "plan" : aside && want === "search" ? "hide" : want;

/** @type {(ask: Pick<OpenAsk, "want" | "tile">, aside: boolean) => Message} */
export const askMessage = ({ want, tile }, aside) =>
  tile ? "ask.said.give_tile" : `ask.said.${meaning(want, aside)}`;

/** @type {(ask: EventOf<"asked" | "asked_aside">, reader: Reader) => (Message | false)[]} */
export function asked(ask, { you }) {
  const aside = ask.type === "asked_aside";
  const whom = ask.seats.length > 1 ? "all" : ask.seats[0] === you ? "of_you" : "one";
  return [aside && "ask.aside", `log.asked.${whom}`, askMessage(ask, aside)];
}

/** @type {(said: EventOf<"responded" | "responded_aside">) => (Message | false)[]} */
export function responded({ type, want, response }) {
  const aside = type === "responded_aside";
  const words = response === "will" ? `will.${meaning(want, aside)}` : response;
  return [aside && "ask.aside", "log.responded", /** @type {Message} */ (`ask.answer.${words}`)];
}

/**
 * The frame's talk, if this seat asks, is asked or is answered. A person's answer comes a claim at a time.
 *
 * @param {Pick<import("../types.js").Frame, "events" | "history">} frame
 * @param {number | null} you
 */
export function talkFor({ events, history }, you) {
  const isMine = (/** @type {Event} */ event) =>
    event.type === "asked" || event.type === "asked_aside"
      ? [event.seat, ...event.seats].some((seat) => seat === you)
      : (event.type === "responded" || event.type === "responded_aside") && event.to === you;
  if (events.some(isMine)) return events.filter(isTalk);
  if (!events.some(isTalk)) return [];
  const before = history.slice(0, -events.length);
  const run = before.slice(before.findLastIndex((event) => !isTalk(event)) + 1);
  const start = run.findLastIndex(isMine);
  return start < 0 ? [] : [...run.slice(start), ...events.filter(isTalk)];
}
