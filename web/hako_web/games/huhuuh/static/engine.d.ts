// Written by scripts/make-types. Change the Python structs, and run it again.

export type Action = Roll | Cry | KeepQuiet | SendHome | TakeBack;

export type Colour = "blue" | "green" | "red";

export interface Cried {
  type: "cried";
  seat: number;
  reaction_ms: number | null;
}

export interface CriesJudged {
  type: "cries_judged";
  race: boolean;
  winner: number | null;
  slower: number[];
  wrong: number[];
  steps: Step[];
}

export interface Cry {
  type: "cry";
  roll: number;
}

export interface DiePassed {
  type: "die_passed";
  seat: number;
}

export interface DieRolled {
  type: "die_rolled";
  seat: number;
  face: Face;
}

export type Event =
  | GhostsDealt
  | DieRolled
  | Cried
  | KeptQuiet
  | CriesJudged
  | SentHome
  | TookBack
  | NothingToTake
  | RayLaid
  | DiePassed
  | NightEnded;

export type Face = "black" | "blue" | "green" | "red" | "white" | "yellow";

export interface Ghosts {
  red: number;
  green: number;
  blue: number;
}

export interface GhostsDealt {
  type: "ghosts_dealt";
  pace: Pace;
  hands: Ghosts[];
  home: Ghosts;
  rays: number;
  roller: number;
}

export interface KeepQuiet {
  type: "keep_quiet";
  roll: number;
}

export interface KeptQuiet {
  type: "kept_quiet";
  seat: number;
}

export interface NightEnded {
  type: "night_ended";
  result: Result;
}

export interface NothingToTake {
  type: "nothing_to_take";
  seat: number;
}

export type Pace = "timed" | "untimed";

export type Phase = "choose" | "cry" | "over" | "roll";

export interface RayLaid {
  type: "ray_laid";
}

export type Result = "home" | "sunrise";

export interface Roll {
  type: "roll";
}

export interface SendHome {
  type: "send_home";
  colour: Colour;
}

export interface SentHome {
  type: "sent_home";
  seat: number;
  colour: Colour;
}

export interface Step {
  seat: number;
  kind: "ray" | "send" | "take";
  colour: Colour | null;
}

export interface TakeBack {
  type: "take_from_castle";
  colour: Colour;
}

export interface TookBack {
  type: "took_back";
  seat: number;
  colour: Colour;
}

export interface View {
  pace: Pace;
  phase: Phase;
  hands: Ghosts[];
  home: Ghosts;
  rays: number;
  roller: number;
  roll: number;
  face: Face | null;
  cried: number[];
  step: Step | null;
}
