/**
 * Sound and vibration. Every cue follows from public facts alone, and is the same for every seat, so the
 * people on the same sofa learn nothing from somebody else's phone.
 *
 * @import { Scene } from "../scene.js"
 * @import { ByEvent } from "../types.js"
 * @typedef {Parameters<ReturnType<typeof createSound>["play"]>[0]} Cue
 */

import { loudness } from "../bands/top.js";
import { respondTo } from "../parts/tagged.js";
import { createSound } from "../sound/index.js";
import { lifting } from "./lid.js";

/** @type {ByEvent<Cue, Scene>} */
const CUES = {
  card_flipped: () => "flip",
  passed: () => "flip",
  moved: () => "footsteps",
  peeked: () => "relief",
  noise: () => "noise",
  screamed: () => "scream",
  phone_rang: () => "telephone",
  diary_found: () => "diary",
  struck: () => "knock",
  power_played: () => "whisper",
  haunted: ({ sound }) => sound,
  her_turn_began: () => "eyesClose",
  eyes_opened: (_, { view }) => (view.her_turns === 0 ? "door" : "eyesOpen"),
  died: (_, { table }) => (table.preferences.gentle ? "deathGentle" : "death"),
  won: ({ winners }, { view }) => (winners.includes(view.ghost) ? "lose" : "win"),
};

export class Soundtrack {
  #sound = createSound();
  #lifting = false;

  /** @param {Scene} scene */
  play(scene) {
    const { table, frame, view } = scene;
    const { gentle, muted, callAmbience } = table.preferences;
    const live = !frame.outcome && !frame.paused && table.mode !== "replay";
    this.#sound.setMuted(!table.audible);
    this.#sound.setAmbience(live && (table.gathering !== "call" || callAmbience));
    this.#sound.setTension(live && !view.phase.type.startsWith("her_") ? loudness(view) : 0);
    const creeping = Boolean(lifting(scene));
    const cues = frame.events.map((event) => respondTo(CUES, event, scene));
    if (creeping && !this.#lifting) cues.unshift("lid");
    this.#lifting = creeping;
    for (const cue of new Set(cues.filter((cue) => cue !== undefined))) {
      this.#sound.play(gentle && cue === "scream" ? "whisper" : cue);
      if (table.mode !== "replay" && !gentle && !muted) this.#sound.vibrate(cue);
    }
  }

  stop() {
    this.#sound.close();
  }
}
