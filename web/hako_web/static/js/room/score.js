/** The score over the room's games, their awards, and the way to their replays. */

import { h } from "../kit/dom.js";
import { has, list, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { openSheet } from "../kit/sheet.js";
import { page } from "../page.js";
import { sentence } from "../verbatim.js";
import { button } from "./widgets.js";

/**
 * @import { Ending, Night } from "../net/server.js"
 * @import { Stay } from "./stay.js"
 */

const GAMES_IN_THE_LOBBY = 3;

/**
 * A game's replay. It opens on the lead's seat, which is what the others have not seen.
 *
 * @param {number} number
 * @param {{role: string | null}[]} players
 * @param {import("../kit/dom.js").Child} label
 * @param {import("../kit/dom.js").Props} [props]
 */
export function replayLink(number, players, label, props = {}) {
  const lead = players.findIndex(({ role }) => role === page.leadRole);
  const href = `/r/${page.code}/games/${number}${lead < 0 ? "" : `#seat=${lead}`}`;
  return h("a", { class: "button", href, target: "_blank", ...props }, label);
}

/**
 * @param {Ending} ending
 * @param {import("../kit/dom.js").Child} label
 */
function replayOf({ number, players }, label) {
  return replayLink(number, players, label, { "aria-label": t("score.replay", { number }) });
}

/** @param {Stay} stay */
export function scoreInTheLobby(stay) {
  const { night } = stay.seat.room;
  if (!night) return null;
  const latest = night.endings.slice(-GAMES_IN_THE_LOBBY);
  if (page.screen) return [standings(stay, night), games(latest, () => null)];
  const links = latest.map((ending) =>
    replayOf(ending, [icon("play"), t("score.game", { number: ending.number })]),
  );
  return [
    standings(stay, night),
    h("div", { class: "button-row replays" }, links),
    allGamesButton(stay, night),
  ];
}

/** @param {Stay} stay */
export function scoreAtTheEnding(stay) {
  const { night, game_number } = stay.seat.room;
  const ending = night?.endings.find(({ number }) => number === game_number);
  if (!night || !ending) return null;
  const score = standings(stay, night, ending);
  if (page.screen) return [awards(ending), score];
  // A cooperative game's score is one line, which can be the button's label.
  if (night.tallies.length === 0) return [awards(ending), allGamesButton(stay, night, score)];
  return [awards(ending), score, allGamesButton(stay, night)];
}

/**
 * @param {Stay} stay
 * @param {Night} night
 * @param {import("../kit/dom.js").Leaf} label
 */
function allGamesButton(stay, night, label = t("score.all")) {
  const open = () =>
    openSheet(
      t("score.title"),
      standings(stay, night),
      has("game.scoring") && h("p", { class: "hint" }, t("game.scoring")),
      games(night.endings, awards),
    );
  return button("all games", [label, icon("forward")], open, { class: "button quiet" });
}

/**
 * @param {Stay} stay
 * @param {Night} night
 * @param {Ending} [latest] Whose points are marked as new.
 */
function standings(stay, { tallies, won, played }, latest) {
  if (tallies.length === 0)
    return h("span", { class: "together" }, t("score.together", { won, count: played }));
  const ranked = [...tallies].sort((one, other) => other.points - one.points || one.games - other.games);
  const rows = ranked.map(({ id, name, bot, points, games }) => {
    const gain = latest?.players.find((part) => part.id === id)?.points;
    return h(
      "li",
      {
        class: [points > 0 && points === ranked[0]?.points && "leads", stay.seatOf(id) && "own"],
        "data-key": id,
      },
      h("span", { class: "scorer" }, h("bdi", {}, name), bot && icon("bot")),
      gain ? h("span", { class: "badge" }, `+${gain}`) : null,
      h("strong", { "aria-hidden": true }, points),
      h("span", { class: "visually-hidden" }, t("score.points", { count: points })),
      h("span", { class: "hint" }, t("score.games", { count: games })),
    );
  });
  return h("ul", { class: "standings", "aria-label": t("score.title") }, rows);
}

/** @param {Ending} ending */
function awards({ awards, players }) {
  const lines = awards.map(({ kind, seats, count, about }) => {
    const who = list(seats.map((seat) => players[seat]?.name ?? ""));
    const words = Object.fromEntries(Object.entries(about).map(([name, id]) => [name, t(`${name}.${id}`)]));
    const text = sentence(`award.${kind}.text`, { who }, { ...words, count });
    return h("li", {}, h("strong", {}, t(`award.${kind}`)), " ", text);
  });
  return lines.length > 0 && h("ul", { class: "awards", "aria-label": t("score.awards") }, lines);
}

/**
 * The latest first.
 *
 * @param {Ending[]} endings
 * @param {(ending: Ending) => import("../kit/dom.js").Leaf} details
 */
function games(endings, details) {
  const rows = endings.map((ending) => {
    const { number, result } = ending;
    const title = [t("score.game", { number }), has(`result.${result}`) && t(`result.${result}`)];
    return h(
      "li",
      { "data-key": number },
      h("p", {}, title.filter(Boolean).join(" · ")),
      !page.screen && replayOf(ending, t("replay.title")),
      details(ending),
    );
  });
  return h("ul", { class: "past-games" }, rows.reverse());
}
