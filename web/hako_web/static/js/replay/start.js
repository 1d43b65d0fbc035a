/** Starts a replay's page. `replay.js` is among the later files, and runs when it has come. */

import { loadGame } from "../page.js";

loadGame();
