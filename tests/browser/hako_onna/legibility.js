/** Evaluated in a page: what on the game's screen, or on its open sheet, is too small, sideways, cut, or on top of something. */
() => {
  const LEAST_PIXELS = 12;
  const SLACK = 1;
  const screen = [...document.querySelectorAll(".hako-root, dialog[open]")].at(-1);
  const faults = new Set();
  const shown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".visually-hidden");
  const all = (selector, within = screen) => [...within.querySelectorAll(selector)].filter(shown);
  const named = (element) => `${element.closest("[data-key]")?.dataset.key} ${element.getAttribute("class")}`;
  const shared = (a, b) => [
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  ];
  const meet = (a, b) => shared(a, b).every((length) => length > SLACK);
  const sticksOut = (a, b) => shared(a, b).map((length, axis) => length < [a.width, a.height][axis] - SLACK);
  const boxed = (element) => ({ name: named(element), box: element.getBoundingClientRect(), element });

  /** A line's box without its leading, which letters do not reach. */
  const inked = ({ x, y, width, height }, size) => {
    const spare = Math.max(0, height - 0.9 * size);
    return new DOMRect(x, y + spare / 2, width, height - spare);
  };

  const known = new Map([[document.body, []]]);
  /** What clips an element's content, from the inside out, up to the first thing that scrolls. */
  function clips(element) {
    if (!known.has(element)) {
      const { overflowX, overflowY } = getComputedStyle(element);
      const axes = [overflowX, overflowY].map((overflow) => overflow !== "visible");
      const own = axes.includes(true) ? [{ axes, edge: element.getBoundingClientRect() }] : [];
      const scrolls = [overflowX, overflowY].includes("auto");
      known.set(element, scrolls ? [] : [...own, ...clips(element.parentElement)]);
    }
    return known.get(element);
  }

  /** Whether a box is whole, partly hidden or wholly hidden by what clips it. What scrolls is not cut. */
  function clipping(box, element) {
    const clip = clips(element).find(({ axes, edge }) => sticksOut(box, edge).some((out, n) => out && axes[n]));
    if (!clip) return "whole";
    return meet(box, clip.edge) ? "cut" : "hidden";
  }

  const words = [];
  const texts = document.createTreeWalker(screen, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const element = text.parentElement;
    // A numeral in a picture is part of the picture.
    if (!shown(element) || element.closest("svg")) continue;
    const { fontSize, writingMode, rotate } = getComputedStyle(element);
    const size = Number.parseFloat(fontSize);
    for (const { 0: word, index } of text.data.matchAll(/[\w’]+|\S/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = [...range.getClientRects()].map((line) => inked(line, size));
      const state = lines[0] ? clipping(lines[0], element) : "hidden";
      if (state === "hidden") continue;
      const name = `"${text.data.slice(0, 30)}" in ${named(element)}`;
      if (size < LEAST_PIXELS - 0.01) faults.add(`${fontSize}: ${name}`);
      if (writingMode !== "horizontal-tb" || rotate !== "none") faults.add(`sideways: ${name}`);
      if (state === "cut" || lines.some(({ y }) => Math.abs(y - lines[0].y) > size / 2))
        faults.add(`cut: ${name}`);
      words.push({ name, box: lines[0], element, text });
    }
  }

  const things = [...words, ...all(".house :is(.mark:not(:empty), .company > *)").map(boxed)];
  const apart = things.filter(({ element }) => element.closest(".house"));
  for (const [n, one] of apart.entries()) {
    const home = one.element.closest(".room, .map-key, .house");
    if (sticksOut(one.box, home.getBoundingClientRect()).includes(true)) faults.add(`spills: ${one.name}`);
    for (const other of apart.slice(n + 1)) {
      if (meet(one.box, other.box) && !(one.text && one.text === other.text))
        faults.add(`${one.name} lies on ${other.name}`);
    }
  }

  for (const row of all(".card-row, .shadow-row, .actions, .chips")) {
    const labels = words.filter(({ element }) => row.contains(element));
    for (const [n, one] of labels.entries()) {
      const other = labels.slice(n + 1).find(({ box, text }) => text !== one.text && meet(one.box, box));
      if (other) faults.add(`${one.name} lies on ${other.name}`);
    }
  }

  for (const sheet of all(".sheet-body")) {
    if (sheet.scrollWidth > sheet.clientWidth + SLACK) faults.add("the sheet scrolls sideways");
  }

  /** The part of a room that is not scrolled out of the map's frame. */
  function inFrame(box, element) {
    const frame = element.closest(".map-frame")?.getBoundingClientRect() ?? box;
    return new DOMRect(Math.max(box.x, frame.x), Math.max(box.y, frame.y), ...shared(box, frame).map((side) => Math.max(0, side)));
  }

  const controls = all("button, .chips").map(boxed);
  for (const notice of all(".notice, .banner, .toast", screen.closest("dialog") ?? document).map(boxed)) {
    for (const { name, box, element } of controls) {
      if (!notice.element.contains(element) && meet(notice.box, inFrame(box, element))) faults.add(`a notice covers ${name}`);
    }
  }
  return [...faults];
};
