/**
 * A screen is described afresh whenever anything changes, and only what differs is touched. So elements live
 * on, and with them a tap that has begun, focus, scrolling and CSS transitions.
 *
 * @import { Child } from "./dom.js"
 */

import { h, nodes } from "./dom.js";
import { restoreFocus } from "./focus.js";
import { adoptHandlers } from "./handlers.js";

/** @type {WeakMap<Node, Node>} */
const lodgers = new WeakMap();
/**
 * What each element's children were last described as. The page itself cannot say: a browser's translator
 * rewrites text, and wraps it in elements of its own.
 *
 * @type {WeakMap<Element, {outline: string, children: Node[]}>}
 */
const described = new WeakMap();
/** @type {WeakMap<Element, {inputs: unknown[], describe: () => Child[]}>} What `memo` has put off. */
const recipes = new WeakMap();
/** @type {WeakMap<Element, unknown[]>} The inputs that an element's children were last described from. */
const madeFrom = new WeakMap();

/**
 * Makes an element's children match these. They are descriptions: one that is like an old child only lends it
 * its attributes, handlers and content. Alike means the same tag, `data-key` and `src`.
 *
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  adoptChildren(parent, nodes(children));
  if (focused) restoreFocus(focused);
}

/**
 * A place in a description for an element that somebody else holds on to, and that `fill` must leave alone.
 *
 * @param {string} name The place's class.
 * @param {Node} element
 */
export function lodge(name, element) {
  const place = h("div", { class: name, "data-key": name });
  lodgers.set(place, element);
  return place;
}

/**
 * An element whose children `fill` describes only when it is new, or one of `inputs` is not what it was.
 * It stays empty unless it goes through `fill`.
 *
 * @template {Element} Holder
 * @param {Holder} element
 * @param {unknown[]} inputs All that the children and their handlers depend on.
 * @param {() => Child[]} describe
 */
export function memo(element, inputs, describe) {
  recipes.set(element, { inputs, describe });
  return element;
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("data-key")} ${node.getAttribute("src")}`;
}

/** @param {Node[]} children */
function outlineOf(children) {
  return children.map((child) => `${identity(child)} ${child.nodeValue}`).join("\0");
}

/**
 * @param {Element} parent
 * @param {Node[]} models
 */
function adoptChildren(parent, models) {
  const outline = outlineOf(models);
  const last = described.get(parent);
  const inPlace = (/** @type {Node} */ child) =>
    child instanceof Element ? parent.contains(child) : parent.hasChildNodes();
  if (last?.outline !== outline || !last.children.every(inPlace)) {
    described.set(parent, { outline, children: rearrange(parent, models) });
    return;
  }
  for (const [at, child] of last.children.entries()) if (child instanceof Element) adopt(child, models[at]);
}

/**
 * @param {Element} parent
 * @param {Node[]} models
 * @returns {Node[]} The children that now stand for the models.
 */
function rearrange(parent, models) {
  const spare = [...parent.childNodes];
  const wanted = models.map((model) => {
    const like = identity(model);
    const at = spare.findIndex((old) => identity(old) === like);
    const kept = at < 0 ? model : /** @type {Node} */ (spare.splice(at, 1)[0]);
    adopt(kept, model);
    return kept;
  });
  for (const old of spare) old.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
  return wanted;
}

/**
 * @param {Node} kept
 * @param {Node} model The same node, if it is new.
 */
function adopt(kept, model) {
  if (!(kept instanceof Element && model instanceof Element)) {
    if (kept.nodeValue !== model.nodeValue) kept.nodeValue = model.nodeValue;
    return;
  }
  const lodger = lodgers.get(model);
  if (lodger) {
    if (kept.firstChild !== lodger) kept.replaceChildren(lodger);
    return;
  }
  if (kept !== model) {
    adoptHandlers(kept, model);
    adoptAttributes(/** @type {HTMLElement} */ (kept), /** @type {HTMLElement} */ (model));
  }
  const recipe = recipes.get(model);
  if (recipe) {
    const last = madeFrom.get(kept);
    const { inputs, describe } = recipe;
    if (last?.length === inputs.length && last.every((input, at) => input === inputs[at])) return;
    adoptChildren(kept, nodes(describe()));
    madeFrom.set(kept, inputs);
  } else if (kept === model) {
    const children = [...kept.childNodes];
    if (!described.has(kept)) described.set(kept, { outline: outlineOf(children), children });
    for (const child of kept.children) adopt(child, child);
  } else {
    madeFrom.delete(kept);
    adoptChildren(kept, [...model.childNodes]);
  }
}

/**
 * @param {HTMLElement} kept
 * @param {HTMLElement} model
 */
function adoptAttributes(kept, model) {
  const names = model.getAttributeNames();
  for (const name of kept.getAttributeNames()) if (!names.includes(name)) kept.removeAttribute(name);
  for (const name of names) {
    const value = model.getAttribute(name) ?? "";
    if (kept.getAttribute(name) === value) continue;
    // The Content-Security-Policy allows the property, but not the attribute.
    if (name === "style") kept.style.cssText = model.style.cssText;
    else kept.setAttribute(name, value);
  }
}
