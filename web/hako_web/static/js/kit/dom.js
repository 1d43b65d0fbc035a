/**
 * Builds elements. Strings only ever become text, so nothing that a player types can become markup.
 *
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child
 * @typedef {{[Type in keyof HTMLElementEventMap as `on${Type}`]?: Handler<HTMLElementEventMap[Type]>}} Handlers
 * @typedef {Handlers & Record<string, unknown>} Props Attributes, where `false` and `null` leave one out (`aria-*`
 *   keeps `false`). `onclick` and the like are handlers, `class` may be a list, and `style` is an object.
 */

/**
 * @template Happening
 * @typedef {((event: Happening) => void) | false | null} Handler
 */

import { handle } from "./handlers.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  // A `bdi` holds what a player typed, which a browser's translator must leave alone.
  return build(document.createElement(tag), tag === "bdi" ? { translate: "no", ...props } : props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function svg(tag, props = {}, ...children) {
  return build(document.createElementNS(SVG, tag), props, children);
}

/**
 * @param {Child[]} children
 * @param {Node[]} [found] Those before them.
 */
export function nodes(children, found = []) {
  for (const child of children) {
    if (Array.isArray(child)) nodes(child, found);
    else if (child instanceof Node) found.push(child);
    else if (child || child === 0) found.push(document.createTextNode(String(child)));
  }
  return found;
}

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Props} props
 * @param {Child[]} children
 */
function build(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value === false) continue;
    else if (typeof value === "function") handle(element, name.slice(2), value);
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (name === "style") {
      for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, setting);
    } else element.setAttribute(name, value === true ? "" : String(value));
  }
  if (children.length > 0) element.append(...nodes(children));
  return element;
}
