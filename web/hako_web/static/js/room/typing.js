/** Keeps a field and the top of the game in sight above an on-screen keyboard. */

/**
 * While the field has the focus, the page is fitted to what the keyboard leaves, and the game keeps its size
 * behind it, unless its own styles fit it to the gap under `body.typing`. iOS would otherwise slide the game off
 * the top, and Android squeeze it.
 *
 * @param {HTMLInputElement} field
 */
export function fitAboveKeyboard(field) {
  const { style, classList } = document.body;
  let width = 0;
  const fit = () => {
    // The phone was turned, so the size that the game kept is no longer its own.
    if (document.documentElement.clientWidth !== width) return field.blur();
    style.setProperty("--seen-top", `${visualViewport?.offsetTop}px`);
    style.setProperty("--seen-height", `${visualViewport?.height}px`);
  };
  field.addEventListener("focus", () => {
    if (!hasScreenKeyboard()) return;
    style.setProperty(
      "--stage-height",
      `${document.querySelector(".stage")?.getBoundingClientRect().height ?? 0}px`,
    );
    width = document.documentElement.clientWidth;
    classList.add("typing");
    fit();
    for (const type of ["resize", "scroll"]) visualViewport?.addEventListener(type, fit);
  });
  field.addEventListener("blur", () => {
    classList.remove("typing");
    for (const type of ["resize", "scroll"]) visualViewport?.removeEventListener(type, fit);
  });
}

export function hasScreenKeyboard() {
  return matchMedia("(pointer: coarse)").matches;
}
