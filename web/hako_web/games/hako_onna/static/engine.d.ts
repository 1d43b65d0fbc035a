// Written by scripts/make-types. Change the Python structs, and run it again.

export interface Acting {
  type: "acting";
}

export type Action =
  | LayBoard
  | PickItem
  | ChooseCode
  | ChooseWeakness
  | KeepPower
  | PlaceBones
  | DrawSetup
  | Flip
  | Pass
  | UseDrops
  | Go
  | Peek
  | Wait
  | UseItem
  | Strike
  | UseCharm
  | Step
  | ClosePeek
  | GuessCode
  | Listen
  | ShowFind
  | Show
  | Give
  | Drop
  | Call
  | EndTurn
  | Interrupt
  | Extinguish
  | Decline
  | Hold
  | HoldNext
  | Answer
  | LayTrap
  | LiftTrap
  | StandingOrder
  | Scream
  | SetPower
  | WithdrawPower
  | UsePower
  | Swap
  | TurnDown
  | Skip
  | Enter
  | Hide
  | Stay
  | Bequeath
  | Concede;

export interface Ahead {
  ways: Record<string, Way>;
  actions: (Go | Peek | Wait | UseItem | Strike | UseCharm | Step)[];
  quiet: boolean;
}

export interface Answer {
  type: "answer";
  reply: Reply;
}

export interface Answered {
  type: "answered";
  item: AskingItem;
  room: string | null;
  reply: Reply;
}

export interface Ask {
  type: "ask";
  want: Want;
  to?: number | null;
  place?: string | null;
  tile?: Tile | null;
}

export interface Asked {
  type: "asked";
  seat: number;
  seats: number[];
  want: Want;
  place: string | null;
  tile: Tile | null;
}

export interface AskedAside {
  type: "asked_aside";
  seat: number;
  seats: number[];
  want: Want;
  place: string | null;
  tile: Tile | null;
}

export type AskingItem = "doll" | "dowsing_rods" | "ouija_board";

export interface BagOpened {
  type: "bag_opened";
  seat: number;
  room: string;
}

export interface Beat {
  kind: BeatKind;
  event: Hid | Moved | Noise | Claimed | Died | Won | Peeked | TileTaken | TileGiven | DiaryFound | CodeGuessed | Answered | Struck | Screamed | TilesSwapped | PowerPlayed;
  tone: Tone;
  minor: boolean;
  shadow: string | null;
  hidden: Record<number, string>;
  rooms: Record<number, string>;
  lair: string | null;
  truth: string | null;
  verdict: "gone" | "guess" | "lie" | "lucky" | "never_held" | "never_seen" | "no_longer_held" | "stale" | null;
}

export type BeatKind =
  | "began"
  | "claim"
  | "crept"
  | "false_answer"
  | "false_scream"
  | "logged"
  | "near_hakobito"
  | "near_her";

export interface Began {
  type: "began";
  values: Values;
  options: GameOptions;
  players: number;
  ghost: number;
  first: number;
  items: Item[];
}

export interface Bequeath {
  type: "bequeath";
  to?: number | null;
}

export interface Bequeathed {
  type: "bequeathed";
  seat: number;
  to: number;
}

export interface BlankLaid {
  type: "blank_laid";
  shadow: string;
}

export interface Board {
  rooms: Record<string, number>;
  doors: Partial<Record<Side, string>>;
  founds: Floor | null;
}

export interface BoardLaid {
  type: "board_laid";
  place: Placement;
}

export interface BonesPlaced {
  type: "bones_placed";
  shadow: string;
  bare: string;
}

export interface Building {
  type: "building";
  seat: number;
  boards: string[];
  places: LayBoard[];
}

export interface Call {
  type: "call";
}

export interface CallOpened {
  type: "call_opened";
  seats: number[];
}

export interface CardFlipped {
  type: "card_flipped";
  seat: number;
  card: number;
  value: number;
  total: number;
}

export interface CardsShuffled {
  type: "cards_shuffled";
  values: number[];
}

export type Cause = "behind_you" | "item" | "peek" | "weapon";

export interface Charmed {
  type: "charmed";
  seat: number;
  slot: number;
}

export interface ChooseCode {
  type: "choose_code";
  code: number[];
}

export interface ChooseWeakness {
  type: "choose_weakness";
  weapon: Weapon;
}

export interface Claim {
  type: "claim";
  tile: Tile;
  shadow?: string | null;
  held?: boolean;
}

export interface ClaimPower {
  type: "claim_power";
  power: Power;
  slot?: number | null;
}

export interface Claimed {
  type: "claimed";
  seat: number;
  tile: Tile;
  shadow: string | null;
  held: boolean;
}

export interface ClosePeek {
  type: "close_peek";
  take?: boolean;
  leave?: Tile | null;
  face_up?: boolean;
}

export interface CodeChosen {
  type: "code_chosen";
  code: number[];
}

export interface CodeGuessed {
  type: "code_guessed";
  seat: number;
  shadow: string;
  code: number[];
  right: boolean;
}

export interface Concede {
  type: "concede";
  on: boolean;
}

export interface Conceded {
  type: "conceded";
  seat: number;
  on: boolean;
}

export interface CurseLifted {
  type: "curse_lifted";
  seat: number;
}

export interface DeckShuffled {
  type: "deck_shuffled";
  deck: Power[];
}

export interface Declared {
  type: "declared";
  seat: number;
  intent: Go | Peek | Wait | UseItem | Strike | UseCharm | Step | Giving | Dropping;
}

export interface Decline {
  type: "decline";
}

export interface DeclinedOpenly {
  type: "declined_openly";
  seat: number;
}

export interface DeclinedSecretly {
  type: "declined_secretly";
  witnesses: number[];
}

export interface DespairBuried {
  type: "despair_buried";
}

export type Dial = "in" | "maybe" | "out";

export interface DiariesDrawn {
  type: "diaries_drawn";
  numbers: number[];
}

export interface DiaryFound {
  type: "diary_found";
  shadow: string;
  number: number;
}

export interface Died {
  type: "died";
  seat: number;
  cause: Cause;
  shadow: string;
  items: Item[];
  tiles: Tile[];
}

export type Difficulty = "hard" | "nightmare" | "regular";

export interface DoorBarred {
  type: "door_barred";
  door: [string, string];
}

export interface Drafting {
  type: "drafting";
  seat: number;
}

export interface DrawSetup {
  type: "draw_setup";
}

export interface Drop {
  type: "drop";
  tile: Tile;
  shadow: string;
}

export interface Dropping {
  type: "dropping";
  shadow: string;
}

export interface Dying {
  type: "dying";
  seat: number;
  cause: Cause;
  shadow: string;
  then: "end_turn" | "her_turn" | Acting | Finishing;
}

export interface EndTurn {
  type: "end_turn";
}

export interface Enter {
  type: "enter";
  room: string;
}

export interface Entered {
  type: "entered";
  seat: number;
  room: string;
  mover: Mover;
}

export type Event =
  | Began
  | DiariesDrawn
  | BoardLaid
  | ItemTaken
  | CodeChosen
  | WeaknessChosen
  | TilesDealt
  | PowersOffered
  | PowerKept
  | DeckShuffled
  | BonesPlaced
  | Prompted
  | TurnBegan
  | CardsShuffled
  | CardFlipped
  | Passed
  | Noise
  | TimedOut
  | Declared
  | Moved
  | Waited
  | WindowOpened
  | WindowHeld
  | WindowResumed
  | DeclinedOpenly
  | DeclinedSecretly
  | HoldAsked
  | Peeked
  | Saw
  | TileRevealed
  | DiaryFound
  | TileTaken
  | TileDestroyed
  | PutBack
  | BlankLaid
  | LeftFaceUp
  | CodeGuessed
  | FindShown
  | TileShown
  | TileShownWas
  | TileOffered
  | TileGiven
  | TileGivenWas
  | TileLeft
  | TileLeftWas
  | ItemUsed
  | Spared
  | Listened
  | Sealed
  | Answered
  | Lied
  | PowerSpied
  | SpiedOn
  | Struck
  | Charmed
  | OrderLeft
  | Extinguished
  | DespairBuried
  | CallOpened
  | BagOpened
  | Screamed
  | ScreamFaked
  | PowerDrawn
  | PowerSet
  | PowerSetWas
  | PowerWithdrawn
  | PowerUsed
  | DoorBarred
  | TilesSwapped
  | PowerShown
  | PowerPlayed
  | TrapLaid
  | TrapLifted
  | Interrupted
  | PeekDemanded
  | Robbed
  | RobbedOf
  | LootSeen
  | MaryShown
  | MaryNotHeld
  | CurseLifted
  | PhoneRang
  | PhoneAnswered
  | HerTurnBegan
  | EyesClosed
  | EyesOpened
  | StepBegan
  | Entered
  | RoomSeen
  | TurnedDown
  | Hid
  | Stayed
  | GhostsShown
  | Bequeathed
  | Inherited
  | Died
  | HakobitoDestroyed
  | Conceded
  | Won
  | Pointed
  | PointedAside
  | Claimed
  | PowerClaimed
  | Guided
  | Haunted
  | Planned
  | Foretold
  | ForecastsSettled
  | Asked
  | AskedAside
  | Responded
  | RespondedAside;

export interface Extinguish {
  type: "extinguish";
}

export interface Extinguished {
  type: "extinguished";
  seat: number;
  by_order: boolean;
}

export interface EyesClosed {
  type: "eyes_closed";
}

export interface EyesOpened {
  type: "eyes_opened";
  table: Table;
  appeared: string[];
}

export type Fate = "alive" | "destroyed" | "hakobito";

export interface FindShown {
  type: "find_shown";
  seat: number;
  to: number;
}

export interface Finishing {
  type: "finishing";
}

export interface Flip {
  type: "flip";
  card: number;
}

export interface Flipping {
  type: "flipping";
  flipped: number;
  drops: boolean;
}

export type Floor = "basement" | "ground" | "upper";

export interface ForecastsSettled {
  type: "forecasts_settled";
  shadow: string;
  right: number[];
}

export interface Foretell {
  type: "foretell";
  shadow: string;
}

export interface Foretold {
  type: "foretold";
  seat: number;
  shadow: string;
}

export interface GameOptions {
  house: "build" | "classic" | "random";
  items: "dealt" | "draft";
  difficulty: Difficulty;
  pace: "swift" | "timed" | "untimed";
  expansion: boolean;
  whereabouts: boolean;
  night: "full" | "short";
  table: "big" | "usual";
  clock: "30s" | "60s" | "off";
}

export interface GhostsShown {
  type: "ghosts_shown";
  shadow: string;
  ghosts: number[];
}

export interface Give {
  type: "give";
  tile: Tile;
  to: number;
}

export interface Giving {
  type: "giving";
  giver: number;
  to: number;
}

export interface Go {
  type: "go";
  room: string;
}

export interface Goal {
  route: Route;
  needs: Need[];
  clues: PublicClaim[];
}

export interface Gone {
  type: "gone";
}

export interface GuessCode {
  type: "guess_code";
  code: number[];
}

export interface Guide {
  step: "astray" | "back" | "bones_here" | "carry" | "mary";
  shadow: string | null;
  room: string | null;
  bones: string;
}

export interface Guided {
  type: "guided";
  witnesses: number[];
  mary: string;
  bones: string;
}

export interface HakobitoDestroyed {
  type: "hakobito_destroyed";
  seat: number;
}

export interface Haunt {
  type: "haunt";
  sound: Haunting;
}

export interface Haunted {
  type: "haunted";
  sound: Haunting;
}

export type Haunting = "creak" | "knock" | "whisper";

export interface HeldBy {
  type: "held_by";
  seat: number;
}

export interface HerLoot {
  type: "her_loot";
}

export interface HerScream {
  type: "her_scream";
}

export interface HerSecretSteps {
  type: "her_secret_steps";
}

export interface HerSetting {
  type: "her_setting";
}

export interface HerSetup {
  type: "her_setup";
}

export interface HerSideView {
  code: number[];
  weakness: Weapon | null;
  hand: Power[];
  slots: (Power | null)[];
  loot_tile: Tile | null;
  hidden: Record<number, string>;
  step: SecretStep | null;
  offered: Power[];
  bare: string | null;
  used: Power[];
  movers: Record<number, Mover>;
  truth: Reply | null;
  plans: Record<number, string>;
  forecasts: Record<number, string>;
  foretold: Record<number, number>;
  traps: LayTrap[];
  reach: Record<number, string[]>;
  threats: Record<string, number[]>;
}

export interface HerTurnBegan {
  type: "her_turn_began";
  number: number;
  after_noise: boolean;
}

export interface Hid {
  type: "hid";
  seat: number;
  shadow: string;
}

export interface Hide {
  type: "hide";
  shadow: string;
}

export interface Hold {
  type: "hold";
}

export interface HoldAsked {
  type: "hold_asked";
  witnesses: number[];
  on: boolean;
}

export interface HoldNext {
  type: "hold_next";
  on: boolean;
}

export interface HouseView {
  boards: LaidBoard[];
  doors: [string, string][];
  stairs: [string, string][];
  previews: LaidBoard[];
  traces: Traces;
}

export interface InRoom {
  type: "in_room";
  room: string;
}

export interface InShadow {
  type: "in_shadow";
  shadow: string;
  seen: number | null;
}

export interface Inherited {
  type: "inherited";
  witnesses: number[];
  seat: number;
  tiles: Tile[];
}

export interface Interrupt {
  type: "interrupt";
  power: Power;
  item?: Item | null;
}

export interface InterruptWindow {
  type: "interrupt_window";
  intent: Go | Peek | Wait | UseItem | Strike | UseCharm | Step | Giving | Dropping | null;
}

export interface Interrupted {
  type: "interrupted";
  seat: number;
  by_trap: boolean;
}

export type Item =
  | "black_letter"
  | "doll"
  | "dowsing_rods"
  | "infrared_goggles"
  | "memory_ring"
  | "mystery_book"
  | "ouija_board"
  | "sacred_drops"
  | "smartphone"
  | "stethoscope"
  | "travel_bag"
  | "walkie_talkie";

export interface ItemTaken {
  type: "item_taken";
  seat: number;
  item: Item;
}

export interface ItemUsed {
  type: "item_used";
  seat: number;
  item: Item;
  room: string | null;
  slot: number | null;
}

export interface KeepPower {
  type: "keep_power";
  power: Power;
}

export interface LaidBoard {
  board: string;
  floor: Floor;
  x: number;
  y: number;
  rooms: string[];
  annex: Side | null;
  doors: Partial<Record<Side, string>>;
}

export interface LastLook {
  seat: number;
  her_turns: number;
  kept: boolean;
}

export interface LastScream {
  room: string;
  her_turns: number;
}

export interface LayBoard {
  type: "lay_board";
  floor: Floor;
  x: number;
  y: number;
  turn: number;
}

export interface LayTrap {
  type: "lay_trap";
  power: Power;
  on: "anything" | "go" | "peek" | "strike";
  seat?: number | null;
  shadow?: string | null;
  room?: string | null;
}

export type Leave = "hushed" | "open" | "spent" | "too_late";

export interface LeftFaceUp {
  type: "left_face_up";
  shadow: string;
  tile: Tile;
}

export interface Lied {
  type: "lied";
  truth: string;
}

export interface LiftTrap {
  type: "lift_trap";
  power: Power;
}

export interface Listen {
  type: "listen";
  number: number;
}

export interface Listened {
  type: "listened";
  seat: number;
  shadow: string;
  number: number;
  in_code: boolean;
}

export interface LootSeen {
  type: "loot_seen";
  seat: number;
  tile: Tile | null;
  returned_tile: Tile | null;
}

export type Loss = "left_the_game" | "loot" | "under_hakobito" | "under_her";

export type MainItem =
  | "black_letter"
  | "doll"
  | "dowsing_rods"
  | "ouija_board"
  | "smartphone"
  | "travel_bag";

export interface Mark {
  tile: Tile;
  her_turns: number;
  doubtful: boolean;
  seen: boolean;
}

export interface MaryNotHeld {
  type: "mary_not_held";
}

export interface MaryShown {
  type: "mary_shown";
  seat: number;
}

export interface Moved {
  type: "moved";
  seat: number;
  room: string;
  step: boolean;
}

export interface Mover {
  moves: number;
  far: boolean;
  entered: string | null;
}

export interface Need {
  tile: Tile;
  places: (HeldBy | InShadow | InRoom | HerLoot | Gone)[];
  claims: PublicClaim[];
}

export interface Noise {
  type: "noise";
  seat: number;
}

export interface NoiseWindow {
  type: "noise_window";
  behind_you: boolean;
}

export interface NotesView {
  marks: Record<string, Mark>;
  carrying: Record<number, Tile[]>;
  codes: number[][];
  weaknesses: Weapon[];
  known_slots: Record<number, Power>;
  lost: Tile[];
  whereabouts: Record<number, string[]> | null;
  numbers: Record<number, Dial>;
  harmless: Weapon[];
  ghosts: string[];
  spoiled: boolean;
}

export interface OpenAsk {
  seat: number;
  to: number;
  want: Want;
  place: string | null;
  tile: Tile | null;
  turns: number;
  response: Response | null;
}

export interface OrderLeft {
  type: "order_left";
  witnesses: number[];
  on: boolean;
}

export interface Over {
  type: "over";
}

export interface OwnView {
  tiles: Tile[];
  found: Tile | null;
  standing_order: boolean;
  ahead: Ahead | null;
}

export interface Pass {
  type: "pass";
}

export interface Passed {
  type: "passed";
  seat: number;
  card: number;
}

export interface Peek {
  type: "peek";
  shadow: string;
  goggles?: boolean;
}

export interface PeekDemanded {
  type: "peek_demanded";
  seat: number;
}

export interface Peeked {
  type: "peeked";
  seat: number;
  shadow: string;
}

export interface Peeking {
  type: "peeking";
  shadow: string;
  diary: boolean;
  prize: boolean;
}

export interface PhoneAnswered {
  type: "phone_answered";
  seat: number;
}

export interface PhoneRang {
  type: "phone_rang";
}

export interface PickItem {
  type: "pick_item";
  item: Item;
}

export interface PlaceBones {
  type: "place_bones";
  shadow: string;
}

export interface Placement {
  board: string;
  floor: Floor;
  x: number;
  y: number;
  turn: number;
}

export interface Plan {
  type: "plan";
  shadow?: string | null;
}

export interface Planned {
  type: "planned";
  seat: number;
  shadow: string | null;
}

export interface Point {
  type: "point";
  place: string;
  aside?: boolean;
}

export interface Pointed {
  type: "pointed";
  seat: number;
  place: string;
}

export interface PointedAside {
  type: "pointed_aside";
  seat: number;
  place: string;
}

export type Power = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11;

export interface PowerClaimed {
  type: "power_claimed";
  seat: number;
  power: Power;
  slot: number | null;
}

export interface PowerDrawn {
  type: "power_drawn";
  power: Power;
  kept: boolean;
}

export interface PowerKept {
  type: "power_kept";
  power: Power;
}

export interface PowerPlayed {
  type: "power_played";
  slot: number;
  power: Power;
}

export interface PowerSet {
  type: "power_set";
  slot: number;
}

export interface PowerSetWas {
  type: "power_set_was";
  slot: number;
  power: Power;
}

export interface PowerShown {
  type: "power_shown";
  slot: number;
  power: Power;
}

export interface PowerSpied {
  type: "power_spied";
  witnesses: number[];
  slot: number | null;
  power: Power;
}

export interface PowerUsed {
  type: "power_used";
  slot: number;
  power: Power;
}

export interface PowerValues {
  rank: "A" | "B" | "C";
  lock: number;
}

export interface PowerWithdrawn {
  type: "power_withdrawn";
  slot: number;
}

export interface PowersOffered {
  type: "powers_offered";
  powers: Power[];
}

export interface Prompted {
  type: "prompted";
  phase: Building | Drafting | HerSetup | Flipping | Acting | Peeking | Finishing | InterruptWindow | Robbing | NoiseWindow | Question | Dying | HerScream | HerSetting | HerSecretSteps | Over;
}

export interface PublicClaim {
  seat: number;
  tile: Tile;
  shadow: string | null;
  held: boolean;
  her_turns: number;
}

export interface PutBack {
  type: "put_back";
  seat: number;
  shadow: string;
}

export interface Question {
  type: "question";
  item: AskingItem;
  room: string | null;
}

export type Reason =
  | "alone"
  | "already_calling"
  | "already_flipping"
  | "already_sealed"
  | "barred_last_turn"
  | "deck_spent"
  | "holds_nothing"
  | "just_sealed"
  | "living_room_occupied"
  | "locked"
  | "must_answer_phone"
  | "must_peek"
  | "no_partner"
  | "no_power_set"
  | "no_powers"
  | "pinned"
  | "sealed"
  | "slots_full"
  | "spent"
  | "too_few_cards"
  | "zero_face_up";

export type Remark = Point | Claim | Haunt | Plan | Foretell | ClaimPower | Ask | Respond;

export type RemarkKind =
  | "ask"
  | "claim"
  | "claim_held"
  | "foretell"
  | "haunt"
  | "plan"
  | "point"
  | "point_aside";

export type Reply = "basement" | "ground" | "no" | "upper" | "yes";

export interface Respond {
  type: "respond";
  to: number;
  want: Want;
  response: Response;
  place?: string | null;
}

export interface Responded {
  type: "responded";
  seat: number;
  to: number;
  want: Want;
  place: string | null;
  tile: Tile | null;
  response: Response;
}

export interface RespondedAside {
  type: "responded_aside";
  seat: number;
  to: number;
  want: Want;
  place: string | null;
  tile: Tile | null;
  response: Response;
}

export type Response =
  | "at_random"
  | "barred"
  | "busy"
  | "forced"
  | "here"
  | "not_held"
  | "not_seen"
  | "nothing_new"
  | "pinned"
  | "planned"
  | "searched"
  | "told"
  | "too_risky"
  | "unsure"
  | "will"
  | "wont"
  | "would_show";

export type Result =
  | "all_dead"
  | "conceded"
  | "escape"
  | "no_way_out"
  | "peace"
  | "slain"
  | "too_late";

export interface Reveal {
  code: number[];
  weakness: Weapon | null;
  tiles: Record<string, Tile>;
  hidden: Record<number, string>;
  held: Record<number, Tile[]>;
  hand: Power[];
  slots: (Power | null)[];
  deck: Power[];
  gone: Power[];
  loot_tile: Tile | null;
  routes: RouteStatus[];
  story: Beat[];
  places: Partial<Record<Tile, HeldBy | InShadow | InRoom | HerLoot | Gone>>;
  powers: Power[];
  loot_item: Item | null;
  cursed: number | null;
}

export interface Robbed {
  type: "robbed";
  seat: number;
  item: Item | null;
  returned_item: Item | null;
  returned_tile: boolean;
}

export interface RobbedOf {
  type: "robbed_of";
  witnesses: number[];
  seat: number;
  item: Item | null;
  tile: Tile | null;
  returned_tile: Tile | null;
}

export interface Robbing {
  type: "robbing";
  then: Power[];
}

export interface RoomSeen {
  type: "room_seen";
  room: string;
  tiles: Record<string, Tile | null>;
}

export type Route = "escape" | "peace" | "slain";

export interface RouteStatus {
  route: Route;
  needs: Tile[];
  lost: [Tile, Loss][];
}

export interface RulesView {
  options: GameOptions;
  noise_at: number;
  last_turn: number;
  countdown: number;
  hakobito_kill_at: number;
  safe: string;
  telephone: string;
  powers: Partial<Record<Power, PowerValues>>;
  deadly_items: Item[];
  claimable: Tile[];
  free_step: boolean;
  found_diaries: number;
  sound_cards: number[];
}

export interface Saw {
  type: "saw";
  witnesses: number[];
  shadow: string;
  tile: Tile;
}

export interface Scream {
  type: "scream";
  room: string;
}

export interface ScreamFaked {
  type: "scream_faked";
}

export interface Screamed {
  type: "screamed";
  room: string;
  kept: number;
}

export interface Sealed {
  type: "sealed";
  her_turn: number;
}

export type SecretStep = "bones" | "code" | "move" | "power" | "rearrange" | "use" | "weakness";

export interface SetPower {
  type: "set_power";
  power: Power;
}

export interface ShortNight {
  found_diaries: number;
  shadows: Record<string, number>;
  noise_at: Partial<Record<Difficulty, number>>;
  last_turn: number | null;
}

export interface Show {
  type: "show";
  tile: Tile;
  to: number;
}

export interface ShowFind {
  type: "show_find";
  to: number;
}

export type Side = "e" | "n" | "s" | "w";

export interface Skip {
  type: "skip";
}

export interface SoundView {
  cards: (number | string)[];
  total: number;
  chance: number;
}

export interface Span {
  columns: number;
  rows: number;
}

export interface Spared {
  type: "spared";
  seat: number;
  room: string;
}

export interface SpiedOn {
  type: "spied_on";
  seat: number;
  power: Power;
}

export interface StandingOrder {
  type: "standing_order";
  on: boolean;
}

export interface Stay {
  type: "stay";
}

export interface Stayed {
  type: "stayed";
  seat: number;
}

export interface Step {
  type: "step";
  room: string;
}

export interface StepBegan {
  type: "step_began";
  step: SecretStep;
  movers: Record<number, Mover>;
}

export interface Strike {
  type: "strike";
  weapon: Weapon;
  shadow: string;
}

export interface Struck {
  type: "struck";
  seat: number;
  weapon: Weapon;
  shadow: string;
}

export interface Swap {
  type: "swap";
  one: string;
  other: string;
}

export interface Table {
  shadows: Record<string, number | Tile>;
  barrier: [string, string] | null;
  slots: boolean[];
  hand: number;
  deck: number;
}

export type Tile =
  | "blank"
  | "bones"
  | "chain"
  | "charm"
  | "diary_1"
  | "diary_10"
  | "diary_2"
  | "diary_3"
  | "diary_4"
  | "diary_5"
  | "diary_6"
  | "diary_7"
  | "diary_8"
  | "diary_9"
  | "exit"
  | "extinguisher"
  | "gasoline"
  | "key"
  | "mary"
  | "not_chain"
  | "not_gasoline"
  | "not_stake"
  | "number_1"
  | "number_2"
  | "number_3"
  | "number_4"
  | "number_5"
  | "number_6"
  | "safe"
  | "stake";

export interface TileDestroyed {
  type: "tile_destroyed";
  shadow: string;
  tile: Tile;
}

export interface TileGiven {
  type: "tile_given";
  seat: number;
  to: number;
}

export interface TileGivenWas {
  type: "tile_given_was";
  witnesses: number[];
  seat: number;
  to: number;
  tile: Tile;
}

export interface TileLeft {
  type: "tile_left";
  seat: number;
  shadow: string;
}

export interface TileLeftWas {
  type: "tile_left_was";
  witnesses: number[];
  seat: number;
  shadow: string;
  tile: Tile;
}

export interface TileOffered {
  type: "tile_offered";
  witnesses: number[];
  tile: Tile;
}

export interface TileRevealed {
  type: "tile_revealed";
  shadow: string;
  tile: Tile;
}

export interface TileShown {
  type: "tile_shown";
  seat: number;
  to: number;
}

export interface TileShownWas {
  type: "tile_shown_was";
  witnesses: number[];
  seat: number;
  tile: Tile;
}

export interface TileTaken {
  type: "tile_taken";
  seat: number;
  shadow: string;
}

export interface TilesDealt {
  type: "tiles_dealt";
  tiles: Record<string, Tile>;
}

export interface TilesSwapped {
  type: "tiles_swapped";
  one: string;
  other: string;
}

export interface TimedOut {
  type: "timed_out";
}

export type Tone = "grave" | "hopeful" | "plain";

export interface Traces {
  scream: LastScream | null;
  looks: Record<string, LastLook>;
  unsearched: string[];
}

export interface TrapLaid {
  type: "trap_laid";
  trap: LayTrap;
}

export interface TrapLifted {
  type: "trap_lifted";
  power: Power;
}

export interface Turn {
  seat: number;
  interrupted: boolean;
  must_peek: boolean;
  calling: number[];
  haunted: boolean;
  again: boolean;
  stepped: boolean;
}

export interface TurnBegan {
  type: "turn_began";
  seat: number;
  again: boolean;
}

export interface TurnDown {
  type: "turn_down";
  shadow: string;
}

export interface TurnedDown {
  type: "turned_down";
  shadow: string;
}

export interface UseCharm {
  type: "use_charm";
  slot: number;
}

export interface UseDrops {
  type: "use_drops";
}

export interface UseItem {
  type: "use_item";
  item: MainItem;
  room?: string | null;
  slot?: number | null;
}

export interface UsePower {
  type: "use_power";
  power: Power;
  door?: [string, string] | null;
}

export interface Values {
  blanks: number;
  sound_cards: number[];
  last_turn: number;
  countdown: number;
  hakobito_kill_at: number;
  window_seconds: number;
  hold_seconds: number;
  entrance: string;
  telephone: string;
  safe: string;
  her_rooms: string[];
  stairs: [string, string][];
  classic: Placement[];
  noise_at: Partial<Record<Difficulty, number>>;
  floors: Partial<Record<Floor, Span>>;
  boards: Record<string, Board>;
  powers: Partial<Record<Power, PowerValues>>;
  free_step: boolean;
  found_diaries: number;
  short: ShortNight;
}

export interface View {
  ghost: number;
  rules: RulesView;
  house: HouseView;
  phase: Building | Drafting | HerSetup | Flipping | Acting | Peeking | Finishing | InterruptWindow | Robbing | NoiseWindow | Question | Dying | HerScream | HerSetting | HerSecretSteps | Over;
  turn: Turn;
  window: Window | null;
  sound: SoundView;
  visitors: VisitorView[];
  spare_items: Item[];
  diaries: number[];
  blanks: number;
  safe_open: boolean;
  her_turns: number;
  sealed_turn: number;
  ringing: boolean;
  cursed: number | null;
  sharing: number[];
  loot_item: Item | null;
  loot_tile: boolean;
  conceding: number[];
  claims: PublicClaim[];
  reveal: Reveal | null;
  seat: number | null;
  table: Table;
  notes: NotesView;
  hold_next: boolean;
  hushed: boolean;
  reasons: Record<string, Reason>;
  own: OwnView | null;
  her_side: HerSideView | null;
  goals: Goal[];
  remarks: Partial<Record<RemarkKind, Leave>>;
  guide: Guide | null;
  obvious: LayBoard | PickItem | ChooseCode | ChooseWeakness | KeepPower | PlaceBones | DrawSetup | Flip | Pass | UseDrops | Go | Peek | Wait | UseItem | Strike | UseCharm | Step | ClosePeek | GuessCode | Listen | ShowFind | Show | Give | Drop | Call | EndTurn | Interrupt | Extinguish | Decline | Hold | HoldNext | Answer | LayTrap | LiftTrap | StandingOrder | Scream | SetPower | WithdrawPower | UsePower | Swap | TurnDown | Skip | Enter | Hide | Stay | Bequeath | Concede | null;
  asks: OpenAsk[];
}

export interface VisitorView {
  seat: number;
  fate: Fate;
  room: string | null;
  items: Item[];
  tiles: number;
  died_in: string | null;
}

export interface Wait {
  type: "wait";
}

export interface Waited {
  type: "waited";
  seat: number;
}

export type Want = "give" | "keep_away" | "know" | "meet" | "search" | "what_there";

export interface Way {
  next: string;
  moves: number;
}

export interface WeaknessChosen {
  type: "weakness_chosen";
  weapon: Weapon;
}

export type Weapon = "chain" | "gasoline" | "stake";

export interface Window {
  asked: number[];
  holders: number[];
  answered: number[];
}

export interface WindowHeld {
  type: "window_held";
  seat: number;
  asked: boolean;
}

export interface WindowOpened {
  type: "window_opened";
  asked: number[];
}

export interface WindowResumed {
  type: "window_resumed";
}

export interface WithdrawPower {
  type: "withdraw_power";
  slot: number;
}

export interface Won {
  type: "won";
  result: Result;
  winners: number[];
}
