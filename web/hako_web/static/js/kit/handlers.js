/**
 * An element's handlers are looked up at each event, so that `fill` can renew them on an element that lives on.
 * A tap whose handler returns a promise is answered at once: its element is busy until the promise settles.
 */

/** @type {WeakMap<Element, Map<string, Function>>} */
const handlers = new WeakMap();
/** @type {WeakSet<Element>} */
const busy = new WeakSet();

/**
 * @param {Element} element
 * @param {string} type
 * @param {Function} handler
 */
export function handle(element, type, handler) {
  handlers.set(element, (handlers.get(element) ?? new Map()).set(type, handler));
  element.addEventListener(type, dispatch);
}

/**
 * Gives an element the handlers of its newer description, and tells that description if it is still busy.
 *
 * @param {Element} kept
 * @param {Element} model
 */
export function adoptHandlers(kept, model) {
  handlers.delete(kept);
  for (const [type, handler] of handlers.get(model) ?? []) handle(kept, type, handler);
  if (busy.has(kept)) model.setAttribute("aria-busy", "true");
}

/** @param {Event} event */
function dispatch(event) {
  const element = /** @type {Element} */ (event.currentTarget);
  const answer = handlers.get(element)?.get(event.type)?.(event);
  if (event.type !== "click" || !(answer instanceof Promise) || busy.has(element)) return;
  busy.add(element);
  element.setAttribute("aria-busy", "true");
  answer.finally(() => {
    busy.delete(element);
    element.removeAttribute("aria-busy");
  });
}
