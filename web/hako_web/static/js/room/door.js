/** Before this browser has a token: a name for a seat, or a latecomer's choices. */

import { h } from "../kit/dom.js";
import { fill } from "../kit/fill.js";
import { t } from "../kit/i18n.js";
import { noteVisit, recall, remember, tokensFor, visits } from "../memory.js";
import { call, enter, refusalOf } from "../net/api.js";
import { language, loadGame, page } from "../page.js";
import { sentence, verbatim } from "../verbatim.js";
import { button } from "./widgets.js";

const REFRESH_MS = 4000;

/**
 * @typedef {import("../net/api.js").Refusal} Refusal
 * @typedef {import("../net/server.js").About} Glimpse
 */

/**
 * A form that asks for a name, and keeps it in place if it is refused.
 *
 * @param {string} name To start with.
 * @param {string} label Of the button.
 * @param {(name: string) => Promise<void>} submit
 */
export function nameForm(name, label, submit) {
  const input = h("input", {
    id: "name",
    value: name,
    autocomplete: "nickname",
    autocapitalize: "words",
    enterkeyhint: "go",
    spellcheck: "false",
    autofocus: true,
    "aria-describedby": "name-problem",
  });
  const problem = h("p", { id: "name-problem", class: "problem", role: "alert" });
  const send = h("button", { class: "button primary" }, label);
  /** @param {string} message */
  const complain = (message) => {
    fill(problem, message);
    input.setAttribute("aria-invalid", "true");
    input.focus();
  };
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (send.hasAttribute("aria-busy")) return;
    if (!input.value.trim()) return complain(t("door.name_empty"));
    send.setAttribute("aria-busy", "true");
    await submit(input.value.trim()).catch((error) => complain(refusalOf(error).message));
    send.removeAttribute("aria-busy");
  };
  const field = h("div", {}, h("label", { for: "name" }, t("door.name")), input);
  return { element: h("form", { class: "stack", onsubmit }, field, problem, send), input, send };
}

/**
 * Resolves once this browser has a token, perhaps by way of another tab.
 *
 * @param {HTMLElement} app
 * @param {Refusal | null} why What sent the player back here.
 * @returns {Promise<void>}
 */
export function waitAtDoor(app, why) {
  return new Promise((resolve) => {
    /** @type {Glimpse | null} */
    let glimpse = null;
    /** @type {string | null} The player whose seat is being asked for. */
    let claiming = null;
    const status = h("p");
    const problem = h("p", { class: "problem", role: "alert" }, why?.message);
    const seats = h("div", { class: "button-row" });
    const claimHint = h("p", { class: "hint" });
    const claims = h(
      "details",
      { hidden: true },
      h("summary", { class: "button" }, t("door.claim")),
      h("div", { class: "stack" }, claimHint, seats),
    );

    const form = nameForm(recall("name", ""), t("door.join"), async (name) => {
      try {
        // In another browser than the seat's own, this too is a claim.
        if (isReturning()) await loadGame();
        await enter(page, glimpse?.open === false ? "watchers" : "players", { name });
        remember("name", name);
      } catch (error) {
        // Most often it is their own name, in a seat that another browser holds.
        if (refusalOf(error).code === "name_taken") claims.open = true;
        throw error;
      } finally {
        await refresh();
      }
    });

    /**
     * A claim lapses unless its maker soon connects, so it is made only once the room's scripts have come.
     *
     * @param {string} player
     */
    async function claim(player) {
      if (claiming) return;
      claiming = player;
      drawSeats();
      await loadGame();
      await enter(page, "claims", { player }).catch((error) => fill(problem, refusalOf(error).message));
      claiming = null;
      await refresh();
    }

    function drawSeats() {
      const people = glimpse?.room.players.filter(({ bot, stand_in }) => !bot || stand_in) ?? [];
      const asked = people.some(({ claim_needs }) => claim_needs);
      fill(claimHint, t(asked ? "door.claim_hint" : "door.claim_alone"));
      fill(
        seats,
        people.map(({ id, name }) =>
          button(id, verbatim(name), () => claim(id), { "aria-busy": id === claiming || null }),
        ),
      );
      claims.hidden = people.length === 0;
    }

    function isReturning() {
      const typed = form.input.value.trim().toLowerCase();
      return glimpse?.room.players.some(({ name, left }) => left && name.toLowerCase() === typed);
    }

    function labelForm() {
      const label = isReturning() ? "door.return" : glimpse?.open === false ? "door.watch" : "door.join";
      fill(form.send, t(label));
    }

    /** @param {string} token */
    function takeBack(token) {
      noteVisit(page.code, { tokens: [token], givenAway: undefined });
      return refresh();
    }

    async function refresh() {
      if (tokensFor(page.code).length > 0) {
        clearInterval(timer);
        return resolve();
      }
      try {
        glimpse = /** @type {Glimpse} */ (await call(`/api/rooms/${page.code}`));
      } catch (error) {
        const refusal = refusalOf(error);
        if (refusal.code !== "no_room") return;
        clearInterval(timer);
        return showDeadEnd(app, refusal);
      }
      fill(status, describe(glimpse));
      labelForm();
      drawSeats();
      claims.classList.toggle("aside", glimpse.open);
    }

    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    const asScreen = h("a", { class: "button quiet", href: `/r/${page.code}/screen` }, t("door.screen"));
    const { givenAway } = visits()[page.code] ?? {};
    const back = givenAway && button("take back", t("stand_in.take_back"), () => takeBack(givenAway));
    form.input.addEventListener("input", labelForm);
    app.replaceChildren(
      porch(
        status,
        problem,
        back,
        form.element,
        claims,
        h("div", { class: "extras" }, asScreen, languages()),
      ),
    );
    form.input.focus({ preventScroll: true });
    refresh();
  });
}

/**
 * Asks before a private link is spent: whoever opened it may be a mail scanner, or have a seat of their own.
 *
 * @param {HTMLElement} app
 * @param {boolean} shared Whether the game lets this browser keep its own seat beside the new one.
 * @param {() => Promise<void>} redeem
 * @returns {Promise<Refusal | null>} Once the link is spent, refused or declined.
 */
export function offerPrivateLink(app, shared, redeem) {
  return new Promise((resolve) => {
    const problem = h("p", { class: "problem", role: "alert" });
    const seated = tokensFor(page.code).length > 0;
    const replaces = seated && !shared;
    const accept = () =>
      redeem().then(
        () => resolve(null),
        (error) => (refusalOf(error).code === "offline" ? fill(problem, error.message) : resolve(error)),
      );
    app.replaceChildren(
      porch(
        h("p", {}, t("ticket.offer")),
        seated && h("p", {}, t(replaces ? "ticket.replaces" : "ticket.beside")),
        problem,
        button("accept", t(replaces ? "ticket.replace" : "ticket.accept"), accept, {
          class: ["button", !replaces && "primary"],
        }),
        button("decline", t(seated ? "ticket.keep" : "ticket.decline"), () => resolve(null), {
          class: ["button", replaces && "primary"],
        }),
      ),
    );
  });
}

/**
 * @param {HTMLElement} app
 * @param {Refusal} why
 */
export function showDeadEnd(app, why) {
  app.replaceChildren(
    porch(
      h("p", { class: "problem", role: "alert" }, why.message),
      h("a", { class: "button primary", href: `/games/${page.game}` }, t("door.elsewhere")),
    ),
  );
}

/** @param {Glimpse} glimpse */
function describe({ open, room }) {
  const host = [...room.players, ...room.watchers].find(({ id }) => id === room.host);
  if (room.phase === "over") return t("door.over");
  if (!open) return t(room.phase === "lobby" ? "door.full" : "door.started");
  return host ? sentence("door.invited", { name: host.name }) : t("door.first");
}

function languages() {
  return Object.entries(page.languages)
    .filter(([tag]) => tag !== language)
    .map(([tag, name]) =>
      h("a", { class: "button quiet", href: `?lang=${tag}`, lang: tag, translate: "no" }, name),
    );
}

/** @param {import("../kit/dom.js").Child[]} children */
function porch(...children) {
  const title = h("h1", {}, t("game.title"), " ", h("span", { class: "tag", translate: "no" }, page.code));
  return h(
    "div",
    { class: "shell door" },
    h(
      "div",
      { class: "card game-card narrow" },
      h("img", { class: "cover", src: page.cover, alt: "" }),
      h("div", { class: "stack" }, title, ...children),
    ),
  );
}
