/** Where the keyboard carries on from, when what it was on has gone. */

/**
 * Does nothing unless the focus has been dropped. It then goes back to the element that had it, or else to the
 * open sheet, or else to the innermost `data-home`: the part of a screen where play goes on.
 *
 * @param {Element | null} [lost]
 */
export function restoreFocus(lost) {
  if (document.activeElement && document.activeElement !== document.body) return;
  const heir = lost?.isConnected ? lost : (last("dialog[open] .sheet-body") ?? last("[data-home]"));
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @param {string} selector */
function last(selector) {
  return [...document.querySelectorAll(selector)].at(-1);
}
