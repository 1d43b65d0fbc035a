/** Line icons on a 24-unit grid, in the colour of the text around them. */

import { svg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  bell: "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10 20h4",
  book: "M12 6c-2-2-6-2-8-1v13c2-1 6-1 8 1 2-2 6-2 8-1V5c-2-1-6-1-8 1zM12 6v13",
  bot: "M5 9h14v10H5zM12 9V5M11 4h2M9 13v2M15 13v2M2 13v3M22 13v3",
  chat: "M4 5h16v11H11l-5 4v-4H4z",
  check: "M5 13l5 5 9-11",
  close: "M6 6l12 12M18 6L6 18",
  crown: "M4 18h16l1-10-5 4-4-7-4 7-5-4z",
  exit: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  forward: "M9 5l7 7-7 7",
  link: "M10 14l4-4M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2",
  menu: "M4 7h16M4 12h16M4 17h16",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM6 11a6 6 0 0 0 12 0M12 17v4",
  more: "M4 12a1 1 0 1 0 0-.01M11 12a1 1 0 1 0 0-.01M18 12a1 1 0 1 0 0-.01",
  pause: "M9 5v14M15 5v14",
  phone: "M7 3h10v18H7zM11 18h2",
  play: "M7 4l12 8-12 8z",
  plus: "M12 5v14M5 12h14",
  screen: "M3 5h18v12H3zM8 21h8M12 17v4",
  send: "M4 12L20 4l-5 16-3-7zM12 13l8-9",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );
}
