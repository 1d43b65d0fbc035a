/** A room's page: the door until this browser has a token, then the room itself. */

import { toast } from "./kit/notices.js";
import { noteVisit, tokensFor } from "./memory.js";
import { call, enter, refusalOf } from "./net/api.js";
import { loadGame, loadMessages, page } from "./page.js";
import { showDeadEnd, waitAtDoor } from "./room/door.js";
import { isAboutToken, Stay } from "./room/stay.js";

/** Takes the seat of a private link, whose ticket is in the fragment: a part that no server is sent. */
async function redeemTicket() {
  const ticket = new URLSearchParams(location.hash.slice(1)).get("ticket");
  if (!ticket) return null;
  try {
    await enter(page, "transfers", { ticket });
    noteVisit(page.code, { tokens: tokensFor(page.code).slice(-1) });
    return null;
  } catch (error) {
    return refusalOf(error);
  }
}

/** Behind a proxy, only a request made by the page tells the server which address the page has. */
async function learnAddress() {
  const answer = await call(`/api/rooms/${page.code}`).catch(() => null);
  if (answer) Object.assign(page, { joinUrl: answer.join_url, reach: answer.reach });
}

async function main() {
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  const game = loadGame();
  await Promise.all([loadMessages(), learnAddress()]);
  let why = await redeemTicket();
  // People pass on what the address bar shows, so it keeps no ticket and no choice of language.
  if (why?.code !== "offline") history.replaceState(null, "", location.pathname);
  do {
    if (!page.screen && tokensFor(page.code).length === 0) await waitAtDoor(app, why);
    else if (why) toast(why.message, { kind: "error" });
    why = await new Stay(app, await game).ended;
  } while (!why || isAboutToken(why));
  showDeadEnd(app, why);
}

addEventListener("hashchange", () => location.hash.startsWith("#ticket=") && location.reload());
main();
