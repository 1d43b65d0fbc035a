/** A button that moves between a finger's going down and its coming up gets no click. */

const LONGEST_PRESS_MS = 1000;

/**
 * For a screen whose layout shifts as it is drawn: puts the drawing off while anything in it is being pressed.
 *
 * @param {HTMLElement} screen
 * @param {() => void} draw
 * @returns {() => void}
 */
export function betweenPresses(screen, draw) {
  let timer = 0;
  let due = false;
  const release = () => {
    clearTimeout(timer);
    timer = 0;
    if (due && screen.isConnected) draw();
    due = false;
  };
  screen.addEventListener("pointerdown", () => {
    clearTimeout(timer);
    timer = setTimeout(release, LONGEST_PRESS_MS);
  });
  // A touch's click is aimed afresh after `pointerup`, so only the click itself ends the press.
  for (const type of ["click", "pointercancel"]) screen.addEventListener(type, release);
  return () => {
    if (timer) due = true;
    else draw();
  };
}
