/**
 * All that follows from events rather than from the view: moments, sound, announcements and news.
 *
 * @import { Scene } from "../scene.js"
 * @import { Frame } from "../types.js"
 */

import { announce } from "../../../../static/js/kit.js";
import { midIntro, openIntro } from "../docks/intro.js";
import { newsFor } from "../log/news.js";
import { logLines } from "../log/sentences.js";
import { Soundtrack } from "./audio.js";
import { Moments } from "./moments.js";

export class Director {
  moments = new Moments();
  #soundtrack = new Soundtrack();
  /** @type {Frame | undefined} */
  #last;

  /**
   * @param {Scene} scene
   * @param {Frame} frame
   */
  present(scene, frame) {
    const before = this.#last;
    this.#last = frame;
    scene.frame = frame;
    const news = newsFor(scene, before?.view);
    for (const { text } of logLines(scene, frame.events)) announce(text);
    if (news && news.key !== scene.news?.key) announce([news.title, ...news.lines].join(" "));
    scene.news = news;
    for (const event of frame.events) {
      const aside = event.type === "pointed_aside";
      if (aside || event.type === "pointed") scene.point(event.seat, event.place, aside);
    }
    const cutShort = before?.view.phase.type === "her_setup" && scene.underWay && midIntro(scene);
    const learning = !before && scene.table.guide === "other" && frame.view.her_turns === 0;
    const endedAt = frame.outcome && !before?.outcome && scene.table.endedAt;
    if (endedAt) scene.reveal.join(endedAt);
    if (cutShort) scene.choice = {};
    scene.show(frame);
    if (cutShort || learning) openIntro(scene);
    this.moments.play(scene, Boolean(before?.view.sound.chance));
    this.#soundtrack.play(scene);
    // Sending draws the next frame at once, so this one is finished first.
    queueMicrotask(() => scene.autoplay.advance());
  }

  /** @param {Scene} scene */
  stop(scene) {
    scene.reveal.stop();
    scene.closeSheet();
    scene.prompt.show(null);
    this.moments.stop();
    this.#soundtrack.stop();
  }
}
