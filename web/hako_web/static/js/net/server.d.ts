// Written by scripts/make-types. Change the Python structs, and run it again.

export interface About {
  code: string;
  join_url: string;
  reach: Reach;
  open: boolean;
  room: RoomView;
}

export interface Ack {
  type: "ack";
  id: string;
}

export interface AddBot {
  type: "add_bot";
  level?: string | null;
}

export interface AddSeat {
  type: "add_seat";
}

export interface Admission {
  token: string;
  player: string;
}

export interface Agree {
  type: "agree";
  motion: Motion;
  player: string | null;
}

export interface Award {
  kind: string;
  seats: number[];
  count: number;
  about: Record<string, string>;
}

export interface BotStoodIn {
  type: "bot_stood_in";
  player: string;
  level: string;
  left: boolean;
}

export interface Chat {
  type: "chat";
  channel: string;
  lines: Line[];
  history: boolean;
}

export interface Chats {
  read: string[];
  write: string[];
}

export interface ClaimMade {
  type: "claim_made";
  claimant: string;
  player: string;
}

export interface ClaimSettled {
  type: "claim_settled";
  claimant: string;
  player: string;
  granted: boolean;
}

export interface ClaimUnopposed {
  type: "claim_unopposed";
  claimant: string;
  player: string;
}

export interface ClaimView {
  id: string;
  player: string | null;
  owner_asked: boolean;
}

export interface Clock {
  type: "clock";
  number: number;
  seconds: number;
  remaining_ms: number;
}

export type Code =
  | "malformed"
  | "unknown_game"
  | "bad_option"
  | "bad_name"
  | "bad_text"
  | "bad_token"
  | "bad_ticket"
  | "removed"
  | "bad_origin"
  | "other_side"
  | "no_room"
  | "no_player"
  | "no_replay"
  | "not_found"
  | "bad_method"
  | "hello_timeout"
  | "room_full"
  | "started"
  | "name_taken"
  | "too_many_watchers"
  | "too_many_sockets"
  | "room_exhausted"
  | "room_broken"
  | "stale"
  | "illegal"
  | "too_large"
  | "rate_limited"
  | "internal"
  | "unavailable"
  | "kept_out"
  | "bad_values"
  | "not_host";

export interface DefaultPlayed {
  type: "default_played";
}

export interface Delta {
  type: "delta";
  seq: number;
  patch: unknown[][];
  events: unknown[];
}

export interface Ending {
  number: number;
  result: string;
  players: Part[];
  awards: Award[];
}

export interface Error {
  type: "error";
  id: string | null;
  code: Code;
  message: string;
}

export interface GameOpened {
  type: "game_opened";
  number: number;
}

export type Gathering = "call" | "same_room";

export interface GatheringChanged {
  type: "gathering_changed";
  gathering: Gathering;
}

export interface History {
  type: "history";
  seq: number;
  events: unknown;
}

export interface HostChanged {
  type: "host_changed";
  player: string | null;
}

export interface IceServer {
  urls: string[];
  username?: string;
  credential?: string;
}

export interface Invitation {
  code: string;
  join_url: string;
}

export interface KeepOut {
  type: "keep_out";
  player: string;
}

export interface LeaveDevice {
  type: "leave_device";
}

export interface LeaveRoom {
  type: "leave_room";
}

export interface LetBackIn {
  type: "let_back_in";
}

export interface Line {
  player: string;
  name: string;
  text: string;
}

export interface LobbyReopened {
  type: "lobby_reopened";
  suggested: string | null;
}

export interface LobbyView {
  min_players: number;
  max_players: number;
  choices: Record<string, (string | boolean)[]>;
  presets: Record<string, Record<string, string | boolean>>;
  preset: string | null;
  lead_role: string | null;
  suggested: string | null;
  bot_levels: string[];
  minutes: Record<string, number>;
  variants: Record<string, (string | boolean)[]>;
  bigger_table: Record<string, string | boolean> | null;
  fields: ValueField[];
}

export interface MakeHost {
  type: "make_host";
  player: string;
}

export type Motion = "claim" | "default" | "end_game" | "rematch" | "stand_in" | "take_over";

export interface MotionAgreed {
  type: "motion_agreed";
  motion: Motion;
  player: string | null;
  by: string;
  prompt: number | null;
}

export interface MotionDropped {
  type: "motion_dropped";
  motion: Motion;
  by: string | null;
}

export interface MotionView {
  motion: Motion;
  player: string | null;
  agreed: string[];
  needed: number;
}

export interface Night {
  played: number;
  won: number;
  tallies: Tally[];
  endings: Ending[];
}

export type NoPause = "no_seat" | "overruled" | "stand_in";

export interface Nudge {
  type: "nudge";
}

export interface Nudged {
  type: "nudged";
  by: string;
  prompt: number;
}

export interface OptionsChanged {
  type: "options_changed";
  options: Record<string, string | boolean>;
}

export interface Outcome {
  result: string;
  winners: number[];
}

export interface Part {
  id: string;
  name: string;
  bot: boolean;
  role: string;
  won: boolean;
  points: number;
}

export interface Pause {
  type: "pause";
}

export interface PlayerAway {
  type: "player_away";
  player: string;
}

export interface PlayerBack {
  type: "player_back";
  player: string;
}

export interface PlayerJoined {
  type: "player_joined";
  player: string;
  name: string;
  seated: boolean;
  bot: string | null;
}

export interface PlayerLeft {
  type: "player_left";
  player: string;
  name: string;
  by: string | null;
}

export interface PlayerSeated {
  type: "player_seated";
  player: string;
}

export interface PlayerUnseated {
  type: "player_unseated";
  player: string;
}

export interface PlayerView {
  id: string;
  name: string;
  seat: number | null;
  role: string | null;
  side: string | null;
  bot: string | null;
  stand_in: boolean;
  away: boolean;
  volunteer: boolean;
  left: boolean;
  claim_needs: number;
}

export interface Pong {
  type: "pong";
}

export interface Presence {
  type: "presence";
  online: string[];
  spectators: number;
  screens: number;
  calling: string[];
}

export interface Probe {
  type: "probe";
  n: number;
}

export type Reach = "anywhere" | "network" | "computer" | "proxy";

export interface Reasons {
  chat: "claimant" | "silence" | "spectator" | null;
  pause: NoPause | null;
}

export interface RefuseClaim {
  type: "refuse_claim";
  player: string;
}

export interface Rematch {
  type: "rematch";
}

export interface RemovePlayer {
  type: "remove_player";
  player: string;
}

export interface Replay {
  game: string;
  number: number;
  seat: number | null;
  options: Record<string, string | boolean>;
  outcome: Outcome;
  players: PlayerView[];
  steps: ReplayStep[];
  values: Record<string, unknown>;
}

export interface ReplayStep {
  events: unknown[];
  patch: unknown[][];
}

export interface ReplayView {
  role: string;
  game: unknown;
}

export interface Resume {
  type: "resume";
}

export type RoomAction =
  | Start
  | SetOption
  | UsePreset
  | SetGathering
  | SetVoice
  | AddBot
  | RemovePlayer
  | MakeHost
  | Volunteer
  | LeaveRoom
  | Pause
  | Resume
  | Nudge
  | Agree
  | RefuseClaim
  | TakeSeatBack
  | Rematch
  | Withdraw
  | StayHost
  | KeepOut
  | LetBackIn
  | LeaveDevice
  | AddSeat
  | SetRotation
  | SitOut;

export type RoomEvent =
  | OptionsChanged
  | ValuesChanged
  | GatheringChanged
  | VoiceChanged
  | HostChanged
  | GameOpened
  | LobbyReopened
  | RoomPaused
  | RoomResumed
  | Nudged
  | WaitOverdue
  | TimeRanOut
  | MotionAgreed
  | VoteWithdrawn
  | MotionDropped
  | DefaultPlayed
  | PlayerJoined
  | PlayerSeated
  | PlayerLeft
  | PlayerAway
  | PlayerBack
  | Volunteered
  | BotStoodIn
  | SeatTakenBack
  | SeatRestored
  | SeatMoved
  | ClaimMade
  | ClaimUnopposed
  | ClaimSettled
  | RotationChanged
  | PlayerUnseated
  | SittingOutChanged;

export interface RoomPaused {
  type: "room_paused";
  by: string;
}

export interface RoomResumed {
  type: "room_resumed";
  by: string;
  prompt: number | null;
}

export interface RoomValues {
  values: Record<string, unknown>;
}

export interface RoomView {
  code: string;
  game: string;
  phase: "lobby" | "over" | "playing";
  game_number: number;
  host: string | null;
  players: PlayerView[];
  watchers: WatcherView[];
  claims: ClaimView[];
  options: Record<string, string | boolean>;
  gathering: Gathering | null;
  lobby: LobbyView | null;
  paused_by: string | null;
  waiting: WaitingView | null;
  timer: Timer | null;
  motions: MotionView[];
  rotation: boolean;
  sitting_out: string[];
  next_out: string[];
  scores: Record<string, number>;
  night: Night | null;
  values: Record<string, unknown>;
  voice: boolean;
}

export interface RotationChanged {
  type: "rotation_changed";
  on: boolean;
}

export interface SeatMoved {
  type: "seat_moved";
  player: string;
}

export interface SeatRestored {
  type: "seat_restored";
  player: string;
  holder: number;
}

export interface SeatTakenBack {
  type: "seat_taken_back";
  player: string;
}

export type ServerFrame =
  | View
  | Delta
  | History
  | Ack
  | Error
  | Chat
  | Presence
  | Voice
  | Signal
  | Clock
  | TurnClock
  | Status
  | Probe
  | Pong;

export interface SetGathering {
  type: "set_gathering";
  gathering: Gathering;
}

export interface SetOption {
  type: "set_option";
  name: string;
  value: string | boolean;
}

export interface SetRotation {
  type: "set_rotation";
  on: boolean;
}

export interface SetVoice {
  type: "set_voice";
  on: boolean;
}

export interface Signal {
  type: "signal";
  from: string;
  data: string;
}

export interface SitOut {
  type: "sit_out";
  wanted: boolean;
}

export interface SittingOutChanged {
  type: "sitting_out_changed";
  player: string;
  wanted: boolean;
}

export interface SoloGame {
  code: string;
  join_url: string;
  token: string;
  player: string;
}

export interface Start {
  type: "start";
}

export interface Status {
  type: "status";
  database: "ok" | "waiting";
}

export interface StayHost {
  type: "stay_host";
}

export interface TakeSeatBack {
  type: "take_seat_back";
}

export interface Tally {
  id: string;
  name: string;
  bot: boolean;
  points: number;
  games: number;
}

export interface TicketLink {
  ticket: string;
  url: string;
}

export interface TimeRanOut {
  type: "time_ran_out";
}

export interface Timer {
  number: number;
  seconds: number;
  race: boolean;
}

export interface TurnClock {
  type: "turn_clock";
  seconds: number;
  remaining_ms: number;
}

export interface UsePreset {
  type: "use_preset";
  preset: string;
}

export interface ValueFault {
  key: string;
  cause: string;
  message: string;
  facts: Record<string, number>;
}

export interface ValueField {
  key: string;
  labels: string[];
  value: number | string | number[];
  usual: number | string | number[];
  least: number;
  most: number;
  count: number | null;
  choices: string[];
}

export interface ValuesChanged {
  type: "values_changed";
  values: Record<string, unknown>;
}

export interface View {
  type: "view";
  seq: number;
  view: WholeView;
  legal: unknown[];
  controls: unknown[];
  events: unknown[];
}

export interface Voice {
  type: "voice";
  hears: string[];
  heard_by: string[];
  side: string[];
  ice_servers: IceServer[];
  state: "full" | "moved" | "off" | "on";
  members: string[];
  after: Record<string, string[]>;
  elsewhere: string[];
}

export interface VoiceChanged {
  type: "voice_changed";
  on: boolean;
}

export interface Volunteer {
  type: "volunteer";
  player: string;
  wanted: boolean;
}

export interface Volunteered {
  type: "volunteered";
  player: string;
  wanted: boolean;
}

export interface VoteWithdrawn {
  type: "vote_withdrawn";
  motion: Motion;
  player: string | null;
  by: string;
}

export interface WaitOverdue {
  type: "wait_overdue";
  prompt: number;
}

export interface WaitingView {
  players: string[];
  side: string | null;
  overdue: boolean;
  clocked: boolean;
}

export interface WatcherView {
  id: string;
  name: string;
}

export interface WholeView {
  role: string | null;
  outcome: Outcome | null;
  you: string | null;
  chats: Chats;
  reasons: Reasons;
  room: RoomView;
  game: unknown;
}

export interface Withdraw {
  type: "withdraw";
  motion: Motion;
  player: string | null;
}
