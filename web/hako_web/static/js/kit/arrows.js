/** The arrow keys move between buttons as they lie on the screen, which on a map is far quicker than Tab. */

/** @type {Record<string, [x: number, y: number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A button in line wins over a nearer one to the side. */
const SIDEWAYS_COST = 3;

/**
 * An `onkeydown` for whatever holds the buttons.
 *
 * @param {KeyboardEvent} event
 */
export function moveByArrow(event) {
  const { target, currentTarget } = event;
  const direction = DIRECTIONS[event.key];
  if (!direction || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!(target instanceof HTMLButtonElement && currentTarget instanceof Element)) return;
  const [dx, dy] = direction;
  const from = target.getBoundingClientRect();
  const [best] = [...currentTarget.querySelectorAll("button")]
    .map((button) => {
      const to = button.getBoundingClientRect();
      const x = to.x + to.width / 2 - from.x - from.width / 2;
      const y = to.y + to.height / 2 - from.y - from.height / 2;
      const ahead = x * dx + y * dy;
      const beyond = to.width > 0 && ahead > (dx ? from.width : from.height) / 2;
      return { button, beyond, cost: ahead + SIDEWAYS_COST * Math.abs(x * dy + y * dx) };
    })
    .filter(({ beyond }) => beyond)
    .sort((one, other) => one.cost - other.cost);
  if (!best) return;
  event.preventDefault();
  best.button.focus();
}
