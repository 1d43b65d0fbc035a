/** The engine's view, as hako_engine/hako_onna/view.py sends it. Maps by seat or slot have string keys. */

export type { Frame, Table, Tagged } from "../../../static/js/game.js";
export type { Child } from "../../../static/js/kit/dom.js";

import type { Tagged } from "../../../static/js/game.js";

export type Side = "n" | "e" | "s" | "w";
export type Door = [string, string];

export interface Board {
  board: string;
  floor: "ground" | "upper" | "basement";
  x: number;
  y: number;
  rooms: string[];
  annex: Side | null;
  doors: Partial<Record<Side, string>>;
}

export interface House {
  boards: Board[];
  doors: Door[];
  stairs: Door[];
  previews: Board[];
}

export interface Visitor {
  seat: number;
  fate: "alive" | "hakobito" | "destroyed";
  room: string | null;
  items: string[];
  tiles: number;
}

export interface Claim {
  seat: number;
  tile: string;
  shadow: string | null;
  held: boolean;
  her_turns: number;
}

export interface Notes {
  marks: Record<string, { tile: string; her_turns: number; doubtful: boolean }>;
  carrying: Record<number, string[]>;
  codes: number[][];
  weaknesses: string[];
  known_slots: Record<number, number>;
  lost: string[];
  whereabouts: Record<number, string[]> | null;
}

export interface HerSide {
  code: number[];
  weakness: string | null;
  hand: number[];
  slots: (number | null)[];
  loot_tile: string | null;
  hidden: Record<number, string>;
  step: "code" | "weakness" | "power" | "bones" | "use" | "rearrange" | "move" | null;
  offered: number[];
  bare: string | null;
  used: number[];
  movers: Record<number, { moves: number; far: boolean; entered: string | null }>;
  truth: string | null;
  plans: Record<number, string>;
  forecasts: Record<number, string>;
  foretold: Record<number, number>;
}

export interface Reveal {
  code: number[];
  weakness: string | null;
  tiles: Record<string, string>;
  hidden: Record<number, string>;
  held: Record<number, string[]>;
  hand: number[];
  slots: (number | null)[];
  loot_tile: string | null;
  routes: { route: string; needs: string[]; lost: [tile: string, how: string][] }[];
}

/** What shows on the table. A look is a face-up tile, or the height of a face-down stack. */
export interface Tabletop {
  shadows: Record<string, number | string>;
  barrier: Door | null;
  slots: boolean[];
  hand: number;
  deck: number;
}

export interface View {
  seat: number | null;
  ghost: number;
  rules: {
    noise_at: number;
    last_turn: number;
    countdown: number;
    hakobito_kill_at: number;
    safe: string;
    telephone: string;
    deadly_items: string[];
    powers: Record<number, { rank: string; lock: number }>;
  };
  house: House;
  table: Tabletop;
  phase: Tagged;
  turn: { seat: number; must_peek: boolean; calling: number[]; haunted: boolean; again: boolean };
  window: { asked: number[]; holders: number[]; answered: number[] } | null;
  sound: { cards: (number | "down" | "removed")[]; total: number; chance: number };
  visitors: Visitor[];
  spare_items: string[];
  diaries: number[];
  safe_open: boolean;
  her_turns: number;
  sealed_turn: number;
  ringing: boolean;
  cursed: number | null;
  sharing: number[];
  loot_item: string | null;
  loot_tile: boolean;
  conceding: number[];
  claims: Claim[];
  notes: Notes;
  hold_next: boolean;
  hushed: boolean;
  reasons: Record<string, string>;
  own: { tiles: string[]; found: string | null } | null;
  her_side: HerSide | null;
  reveal: Reveal | null;
}
