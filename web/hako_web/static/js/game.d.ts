/** The contract between the shell and a game's `static/main.js`. See docs/extending-the-page.md. */

import type { Gathering, Outcome, RoomView } from "./net/server.js";

/** An action, a remark or an event, as the shell knows a game's: by its `type` alone. */
export type Typed = { type: string };

/** A game's own types, from its `engine.d.ts`. */
export interface Kinds {
  view: unknown;
  action: Typed;
  event: Typed;
  remark: Typed;
}

/** What `main.js` exports. */
export interface GameModule<G extends Kinds = Kinds> {
  /**
   * Called once a game. `root` is empty, and fills what banners, the turn clock and the chat leave of the
   * viewport. An `update` follows at once.
   */
  mount: (root: HTMLElement, table: Table<G>) => Screen<G>;
  /** A seat's picture, for the lobby and the menu. */
  avatar?: (seat: number) => Element;
  /** Lets several players sit at one device; only for games with no secrets. */
  sharesDevice?: boolean;
}

export interface Screen<G extends Kinds = Kinds> {
  /**
   * Draws a frame. Also called again with the same view and no `events` when anything on the `Table` changes:
   * presence, the clock, unread chat, a pending action.
   */
  update: (frame: Frame<G>) => void;
  /** Stops timers and sound. */
  unmount?: () => void;
}

/** What one seat knows now. */
export interface Frame<G extends Kinds = Kinds> {
  /** Null for spectators and the shared screen. */
  seat: number | null;
  role: string;
  /** The engine's view. */
  view: G["view"];
  /** Empty while paused, and in a replay. */
  legal: G["action"][];
  /** The game's own; the shell keeps those of the room. */
  controls: G["action"][];
  /** What has just happened, to animate and sound. Each is given once, and never after a reload or a reconnection. */
  events: G["event"][];
  /** Every event of this game that the seat has observed, `events` included. */
  history: G["event"][];
  /** How many events at the end of `history` came while the page was hidden, or long out of touch. */
  missed: number;
  /** Whom everybody is waiting for. */
  wait: { seats: number[]; side: string | null } | null;
  outcome: Outcome | null;
  options: RoomView["options"];
  paused: boolean;
  /** The action sent and not yet answered. Set before `act` returns. */
  pending: G["action"] | null;
}

export interface Player {
  seat: number;
  name: string;
  /** A bot is playing this seat. */
  bot: boolean;
  away: boolean;
}

/** A window that closes by itself. */
export interface Clock {
  number: number;
  /** Its full length. */
  seconds: number;
  /** On the scale of `performance.now()`. */
  endsAt: number;
}

/**
 * Sends a member of `legal` or `controls`, and resends it safely over a bad connection. True once committed.
 * False if another action is pending, or if it is refused, which the shell explains. Of an `automatic` one,
 * which nobody tapped for, it does not say that it came too late: the seat's other device may have sent it.
 */
export type Act<G extends Kinds = Kinds> = (
  action: G["action"],
  extra?: { reactionMs?: number; automatic?: boolean },
) => Promise<boolean>;

/** A seat played on this device. */
export interface LocalSeat<G extends Kinds = Kinds> {
  frame: Frame<G>;
  act: Act<G>;
}

/** Kept on the device, and changed in the menu. */
export interface Preferences {
  language: string;
  muted: boolean;
  /** No jump scares. */
  gentle: boolean;
  /** Whether to play the ambience even on a call. */
  callAmbience: boolean;
  reducedMotion: boolean;
}

/** What the shell gives a game. Read its fields afresh in each `update`. */
export interface Table<G extends Kinds = Kinds> {
  /** `screen` is the television that all can see. */
  mode: "player" | "spectator" | "screen" | "replay";
  /** Names this seat's game, for what is kept on the device. Null in a replay. */
  id: string | null;
  /** Where the players are, if the host has said. */
  gathering: Gathering | null;
  /** Whether this device plays the game's sound: not muted, and not a phone in a room whose shared screen plays it. */
  audible: boolean;
  /** The page's own, to play into when `audible` and never to close. Null until the browser allows sound. */
  audio: AudioContext | null;
  /** The side whose guided first game this is: `lead` or `other`. */
  guide: string | null;
  /** In seat order. */
  players: Player[];
  name: (seat: number) => string;
  act: Act<G>;
  /** Sends a remark, such as pointing at a place. */
  say: (remark: G["remark"]) => Promise<boolean>;
  /** Every seat on this device, the frame's own first. */
  local: LocalSeat<G>[];
  clock: Clock | null;
  /** When the game ended, on the scale of `Date.now()`, if this device knows. It survives a reload. */
  endedAt: number | null;
  preferences: Preferences;
  /** Chat lines not yet seen. */
  unread: number;
  /** Opens the chat beside the game, or closes it again. Null in a game without chat. */
  openChat: (() => void) | null;
  /** Rules, pausing, players, preferences. Every screen needs a button for it, in a replay too. */
  openMenu: () => void;
  /** Once the game is over: its events as that seat saw them. Rejects if the server cannot be reached. */
  historyOf: (seat: number | null) => Promise<G["event"][]>;
  /**
   * The room's QR code and code. On the shared screen the shell keeps a column for it, unless the game asks
   * for it, in `mount` or in its first `update`.
   */
  invitation: () => HTMLElement;
  /** Rematch and replay buttons and the score, for the end screen. The same element each time; the shell keeps it up to date. */
  endActions: () => HTMLElement;
}
