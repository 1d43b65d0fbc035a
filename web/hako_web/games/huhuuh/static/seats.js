/** The players: everybody's ghosts, and the buttons of those who play at this device. */

import { h, onPress, t } from "../../../static/js/kit.js";
import { offers, seatsHere, sending } from "./offers.js";
import { animal, COLOURS, picture } from "./pictures.js";
import { handInWords, thisRoll } from "./story.js";

/** @import {Race} from "./race.js" */
/** @import {Frame, Step, Table} from "./types.js" */

/**
 * @param {number} seat
 * @param {Frame} frame
 * @param {Table} table
 */
export function seatCard(seat, frame, table) {
  const { view } = frame;
  const hand = view.hands[seat] ?? { red: 0, green: 0, blue: 0 };
  const rolls = seat === view.roller && !frame.outcome;
  const mood = moodOf(seat, frame, table);
  const ghosts = COLOURS.flatMap((colour) =>
    Array.from({ length: hand[colour] }, () =>
      h("span", {}, picture(`ghost-${colour}`, { "data-ghost": colour })),
    ),
  );
  return h(
    "div",
    { class: ["seat", rolls && "rolls", table.players[seat]?.away && "away"], "data-seat": seat },
    animal(seat),
    h("bdi", { class: "seat-name" }, table.name(seat)),
    rolls && picture("die", { class: "seat-badge", alt: t("seat.rolls") }),
    mood && picture(mood, { class: ["seat-badge", "mood"], alt: t(`seat.${mood}`) }),
    h("div", { class: "ghosts", role: "img", "aria-label": handInWords(hand) }, ghosts),
  );
}

/**
 * @param {number} seat
 * @param {Frame} frame
 * @param {Table} table
 */
function moodOf(seat, frame, table) {
  if (frame.outcome) return null;
  if (frame.view.phase === "cry") {
    return frame.view.cried.includes(seat) || sending(table, "cry", seat) ? "cry" : null;
  }
  const verdict = thisRoll(frame).find((event) => event.type === "cries_judged");
  if (verdict?.winner === seat) return "star";
  return verdict?.wrong.includes(seat) ? "oops" : null;
}

/**
 * The cry button, or in its place the ghosts to choose from.
 *
 * @param {number} seat
 * @param {Frame} frame
 * @param {Table} table
 * @param {Race} race
 */
export function seatButtons(seat, frame, table, race) {
  const { step, pace } = frame.view;
  const choices = step?.seat === seat && choiceButtons(seat, step.kind, table);
  return choices || [cryButton(seat, frame, table, race), pace === "untimed" && hushButton(seat, table)];
}

/**
 * @param {number} seat
 * @param {Frame} frame
 * @param {Table} table
 * @param {Race} race
 */
function cryButton(seat, frame, table, race) {
  const offered = offers(table, "cry", seat).length > 0;
  const here = seatsHere(table);
  const key = here.length > 1 && String(here.indexOf(seat) + 1);
  return h(
    "button",
    {
      class: ["cry", moodOf(seat, frame, table) === "cry" && "cried"],
      "aria-disabled": !offered,
      "aria-keyshortcuts": key || null,
      "data-key": "cry",
      "data-next": offered && !key,
      ...onPress((event) => race.cry(seat, event.timeStamp)),
    },
    picture("cry"),
    h("span", {}, t("button.cry")),
    key && h("kbd", { "aria-hidden": true }, key),
  );
}

/**
 * @param {number} seat
 * @param {Table} table
 */
function hushButton(seat, table) {
  const offer = () => offers(table, "keep_quiet", seat)[0];
  return h(
    "button",
    { class: "hush", "aria-disabled": !offer(), "data-key": "hush", ...onPress(() => offer()?.take()) },
    picture("hush"),
    h("span", {}, t("button.hush")),
  );
}

/**
 * @param {number} seat
 * @param {Step["kind"]} kind
 * @param {Table} table
 */
function choiceButtons(seat, kind, table) {
  const open = () => offers(table, kind === "send" ? "send_home" : "take_from_castle", seat);
  return open().map(({ action: { colour } }) =>
    h(
      "button",
      {
        class: ["choice", kind],
        "aria-label": t(`button.${kind}`, { colour: t(`colour.${colour}`) }),
        "data-key": colour,
        "data-next": true,
        ...onPress(() =>
          open()
            .find(({ action }) => action.colour === colour)
            ?.take(),
        ),
      },
      picture(kind === "send" ? `ghost-${colour}` : `ghost-${colour}-asleep`),
    ),
  );
}
