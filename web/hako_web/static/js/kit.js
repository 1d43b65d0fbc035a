/** Everything of the shell's that a game's screen imports. */

export { claimSpeaker, openMicrophone } from "./audio-session.js";
export { moveByArrow } from "./kit/arrows.js";
export { h, svg } from "./kit/dom.js";
export { fill, lodge, memo } from "./kit/fill.js";
export { has, list, t } from "./kit/i18n.js";
export { icon } from "./kit/icons.js";
export { announce, toast } from "./kit/notices.js";
export { onPress } from "./kit/press.js";
export { Prompt } from "./kit/prompt.js";
export { confirmSheet, openSheet } from "./kit/sheet.js";
export { recall, remember } from "./memory.js";
