/**
 * Gets over a lost request. A picture is asked for again. A lost module stays lost until the page is loaded
 * again, which is quick, because all that did arrive is in the cache.
 * The server writes this script into each page, so that it cannot be lost itself.
 */
(() => {
  const STALL_MS = 8000;
  const FIRST_RETRY_MS = 250;
  const LAST_RETRY_MS = 20_000;
  const PICTURE_RETRIES = 3;
  // Only what the server wrote into the page: what an extension adds would fail after every reload.
  const MODULE = 'script[type=module][src^="/assets/"]';
  const SHEETS = 'link[rel=stylesheet][href^="/assets/"]';

  // Kept in the history entry, which outlasts a reload even where storage is forbidden.
  let failures = Date.now() - history.state?.failedAt < 3 * LAST_RETRY_MS ? history.state.failures : 0;
  let restarting = false;
  let scriptsRan = false;
  /** @type {WeakMap<HTMLImageElement, number>} */
  const retries = new WeakMap();

  /** @param {number} earlier How many attempts have failed. */
  const pause = (earlier) =>
    new Promise((resolve) => setTimeout(resolve, Math.min(FIRST_RETRY_MS * 2 ** earlier, LAST_RETRY_MS)));

  /** A reload that failed would leave the browser's own error page, which tries nothing again. */
  const serverAnswers = () =>
    fetch(location.href, { method: "HEAD", signal: AbortSignal.timeout(STALL_MS) }).then(
      ({ status }) => status < 500 && status !== 429,
      () => false,
    );

  async function startAgain() {
    if (restarting) return;
    restarting = true;
    do {
      await pause(failures++);
      if (document.body?.classList.contains("unsupported")) return;
    } while (!(await serverAnswers()));
    history.replaceState({ failures, failedAt: Date.now() }, "");
    location.reload();
  }

  /** @param {HTMLImageElement} picture */
  async function askAgain(picture) {
    const earlier = retries.get(picture) ?? 0;
    if (earlier === PICTURE_RETRIES) return;
    retries.set(picture, earlier + 1);
    await pause(earlier);
    picture.setAttribute("src", picture.getAttribute("src") ?? "");
  }

  /** @param {Event} event */
  function onError({ target }) {
    if (target instanceof HTMLImageElement) askAgain(target);
    else if (target instanceof Element && target.matches(`${MODULE}, ${SHEETS}`)) startAgain();
  }

  function checkForStall() {
    const sheets = /** @type {NodeListOf<HTMLLinkElement>} */ (document.querySelectorAll(SHEETS));
    if (!scriptsRan || [...sheets].some(({ sheet }) => !sheet)) startAgain();
  }

  document.addEventListener("error", onError, true);
  document.addEventListener("lostfile", startAgain);
  document.addEventListener("DOMContentLoaded", () => {
    scriptsRan = true;
  });
  setTimeout(checkForStall, STALL_MS * (failures + 1));
})();
