/**
 * The contract between the shell and a game's `static/main.js`. Types only: see docs/extending-the-page.md.
 *
 * @typedef {{type: string} & Record<string, any>} Tagged An action, a remark or an event.
 *
 * @typedef {object} GameModule What `main.js` exports.
 * @property {(root: HTMLElement, table: Table) => Screen} mount Called once a game. `root` is empty and
 *   fills the viewport. An `update` follows at once.
 * @property {boolean} [sharesDevice] Lets several players sit at one device; only for games with no secrets.
 *
 * @typedef {object} Screen
 * @property {(frame: Frame) => void} update Draws a frame. Also called again with the same view and no
 *   `events` when anything on the `Table` changes: presence, the clock, unread chat, a pending action.
 * @property {() => void} [unmount] Stops timers and sound.
 *
 * @typedef {object} Frame What one seat knows now.
 * @property {number | null} seat Null for spectators and the shared screen.
 * @property {string} role
 * @property {any} view The engine's view.
 * @property {Tagged[]} legal Empty while paused, and in a replay.
 * @property {Tagged[]} controls The game's own; the shell keeps those of the room.
 * @property {Tagged[]} events What has just happened, to animate and sound. Each is given once, and never
 *   after a reload or a reconnection.
 * @property {Tagged[]} history Every event of this game that the seat has observed, `events` included.
 * @property {number} missed How many events at the end of `history` came while the player looked away.
 * @property {{seats: number[], side: string | null} | null} wait Whom everybody is waiting for.
 * @property {{result: string, winners: number[]} | null} outcome
 * @property {Record<string, string | boolean>} options
 * @property {boolean} paused
 * @property {Tagged | null} pending The action sent and not yet answered. Set before `act` returns.
 *
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {boolean} bot A bot is playing this seat.
 * @property {boolean} away
 *
 * @typedef {object} Clock A window that closes by itself.
 * @property {number} number
 * @property {number} seconds Its full length.
 * @property {number} endsAt On the scale of `performance.now()`.
 *
 * @typedef {(action: Tagged, extra?: {reactionMs?: number}) => Promise<boolean>} Act Sends a member of `legal`
 *   or `controls`, and resends it safely over a bad connection. True once committed. False if another action
 *   is pending, or if it is refused, which the shell explains.
 *
 * @typedef {object} LocalSeat A seat played on this device.
 * @property {Frame} frame
 * @property {Act} act
 *
 * @typedef {object} Preferences Kept on the device, and changed in the menu.
 * @property {string} language
 * @property {boolean} muted
 * @property {boolean} gentle No jump scares.
 * @property {boolean} callAmbience Whether to play the ambience even on a call.
 * @property {boolean} reducedMotion
 *
 * @typedef {object} Table What the shell gives a game. Read its fields afresh in each `update`.
 * @property {"player" | "spectator" | "screen" | "replay"} mode `screen` is the television that all can see.
 * @property {"same_room" | "call" | null} gathering Where the players are, if the host has said.
 * @property {boolean} audible Whether this device plays the game's sound: not muted, and not a phone in a
 *   room whose shared screen plays it.
 * @property {string | null} guide The side whose guided first game this is: `lead` or `other`.
 * @property {Player[]} players In seat order.
 * @property {(seat: number) => string} name
 * @property {Act} act
 * @property {(remark: Tagged) => Promise<boolean>} say Sends a remark, such as pointing at a place.
 * @property {LocalSeat[]} local Every seat on this device, the frame's own first.
 * @property {Clock | null} clock
 * @property {number | null} endedAt When the game ended, on the scale of `Date.now()`, if this device knows. It
 *   survives a reload.
 * @property {Preferences} preferences
 * @property {number} unread Chat lines not yet seen.
 * @property {(() => void) | null} openChat Null in a game without chat.
 * @property {() => void} openMenu Rules, pausing, players, preferences. Every screen needs a button for it.
 * @property {(seat: number | null) => Promise<Tagged[]>} historyOf Once the game is over: its events as that
 *   seat saw them. Rejects if the server cannot be reached.
 * @property {() => HTMLElement} invitation The room's QR code and code. On the shared screen the shell keeps a
 *   column for it, unless the game asks for it, in `mount` or in its first `update`.
 * @property {() => HTMLElement} endActions Rematch and replay buttons, for the end screen. The same element
 *   each time; the shell keeps it up to date.
 */

export {};
