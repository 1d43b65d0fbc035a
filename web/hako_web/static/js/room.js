/** A room's page: the door until this browser has a token, then the room itself. */

import { toast } from "./kit/notices.js";
import { noteVisit, tokensFor } from "./memory.js";
import { call, enter } from "./net/api.js";
import { placeNotices } from "./notice-place.js";
import { loadAhead, loadGame, loadMessages, page } from "./page.js";
import { offerPrivateLink, showDeadEnd, waitAtDoor } from "./room/door.js";

/** The door has the network to itself for this long. The rest comes while the player types a name. */
const HEAD_START_MS = 600;

/**
 * Offers the seat of a private link, whose ticket is in the fragment: a part that no server is sent.
 *
 * @param {HTMLElement} app
 * @param {() => Promise<boolean>} sharesDevice
 */
async function followPrivateLink(app, sharesDevice) {
  // A chat app may take the full stop after a link for a part of it.
  const [, ticket] = location.hash.match(/^#ticket=([\w-]+)/) ?? [];
  if (!ticket) return null;
  const shared = await sharesDevice();
  return offerPrivateLink(app, shared, async () => {
    await enter(page, "transfers", { ticket });
    if (!shared) noteVisit(page.code, { tokens: tokensFor(page.code).slice(-1) });
  });
}

/** Behind a proxy, only a request made by the page tells the server which address the page has. */
async function learnAddress() {
  /** @type {Promise<import("./net/server.js").About>} */
  const asked = call(`/api/rooms/${page.code}`);
  const answer = await asked.catch(() => null);
  if (answer) Object.assign(page, { joinUrl: answer.join_url, reach: answer.reach });
}

async function main() {
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  const loading = [...app.children];
  const address = learnAddress();
  await loadMessages();
  let why = await followPrivateLink(app, async () => Boolean((await loadGame()).sharesDevice));
  app.replaceChildren(...loading);
  // People pass on what the address bar shows, so it keeps no ticket and no choice of language.
  history.replaceState(history.state, "", `/r/${page.code}${page.screen ? "/screen" : ""}`);
  setTimeout(loadAhead, HEAD_START_MS);
  for (;;) {
    if (!page.screen && tokensFor(page.code).length === 0) {
      await waitAtDoor(app, why);
      app.replaceChildren(...loading);
    } else if (why) toast(why.message, { kind: "error" });
    const [game] = await Promise.all([loadGame(), address]);
    const { isAboutToken, Stay } = await import("./room/stay.js");
    why = await new Stay(app, game).ended;
    if (why && !isAboutToken(why)) return showDeadEnd(app, why);
  }
}

addEventListener("hashchange", () => location.hash.startsWith("#ticket=") && location.reload());
placeNotices();
main();
