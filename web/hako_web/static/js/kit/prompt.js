/** Sees to it that a new question is noticed, and is answered only by a tap that was meant for it. */

import { callOverSheets, closeSheets } from "./sheet.js";
import { shieldScreen } from "./shield.js";

/**
 * @typedef {object} Question
 * @property {string} key Differs from one question to the next.
 * @property {string} text What an open sheet says of it, on a button that closes the sheet.
 * @property {boolean} [urgent] It will not wait, so open sheets close by themselves.
 * @property {boolean} [race] The quickest answer wins, so the screen takes taps at once.
 */

export class Prompt {
  /** @type {string | undefined} */
  #key;
  #endCall = () => {};

  /**
   * To be called at each drawing.
   *
   * @param {Question | null} question What this device is asked now.
   */
  show(question) {
    if (question?.key === this.#key) return;
    this.#key = question?.key;
    this.#endCall();
    if (!question) return;
    if (question.urgent) closeSheets();
    else this.#endCall = callOverSheets(question.text);
    if (!question.race) shieldScreen();
  }
}
