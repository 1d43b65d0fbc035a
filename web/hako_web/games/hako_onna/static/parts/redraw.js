/**
 * The screen is described afresh for every frame, and only what differs is changed. So elements live on, and
 * with them focus, scrolling and CSS transitions. An element with a new `data-key` is a new element.
 *
 * @import { Child } from "../view.js"
 */

import { h } from "../../../../static/js/kit.js";

/** @type {WeakMap<Node, () => void>} */
const taps = new WeakMap();

document.addEventListener("click", (event) => {
  const tapped = /** @type {Node[]} */ (event.composedPath()).find((node) => taps.has(node));
  if (tapped) taps.get(tapped)?.();
});

/**
 * Takes the place of `onclick`, which would go stale on an element that lives on.
 *
 * @template {Element} Tapped
 * @param {Tapped} element
 * @param {() => void} respond
 */
export function onTap(element, respond) {
  taps.set(element, respond);
  return element;
}

/** @type {WeakMap<Node, Node>} */
const lodgers = new WeakMap();

/**
 * A place for an element that somebody else keeps up to date.
 *
 * @param {string} name
 * @param {Node} element
 */
export function lodge(name, element) {
  const place = h("div", { class: name, "data-key": name });
  lodgers.set(place, element);
  return place;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function redraw(parent, ...children) {
  adoptChildren(parent, h("div", {}, ...children));
}

/** @param {Node} node */
function identity(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key")}` : node.nodeName;
}

/**
 * @param {Element} parent
 * @param {Element} model
 */
function adoptChildren(parent, model) {
  const spare = [...parent.childNodes];
  const wanted = [...model.childNodes].map((fresh) => {
    const at = spare.findIndex((old) => identity(old) === identity(fresh));
    const kept = at < 0 ? fresh : /** @type {ChildNode} */ (spare.splice(at, 1)[0]);
    adopt(kept, fresh);
    return kept;
  });
  for (const old of spare) old.remove();
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/**
 * @param {ChildNode} kept
 * @param {ChildNode} fresh The same node, if it is new.
 */
function adopt(kept, fresh) {
  if (!(kept instanceof Element && fresh instanceof Element)) {
    if (kept.nodeValue !== fresh.nodeValue) kept.nodeValue = fresh.nodeValue;
    return;
  }
  const lodger = lodgers.get(fresh);
  if (lodger) {
    if (kept.firstChild !== lodger) kept.replaceChildren(lodger);
  } else if (kept === fresh) {
    for (const child of kept.children) adopt(child, child);
  } else {
    adoptAttributes(/** @type {HTMLElement} */ (kept), /** @type {HTMLElement} */ (fresh));
    adoptChildren(kept, fresh);
  }
}

/**
 * @param {HTMLElement} kept
 * @param {HTMLElement} fresh
 */
function adoptAttributes(kept, fresh) {
  for (const name of kept.getAttributeNames()) if (!fresh.hasAttribute(name)) kept.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (kept.getAttribute(name) === value) continue;
    // The Content-Security-Policy allows the property, but not the attribute.
    if (name === "style") kept.style.cssText = fresh.style.cssText;
    else kept.setAttribute(name, value);
  }
  const respond = taps.get(fresh);
  if (respond) taps.set(kept, respond);
  else taps.delete(kept);
}
