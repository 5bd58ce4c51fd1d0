// A table game's page: it follows the others' moves, and lets the arrow keys go from pick to pick.

import { all, one } from "./page.js";

const BUSY_MS = 120;
/** The server ends the programs of a game whose page no longer asks. */
const IDLE_MS = 2000;
/** @type {Record<string, number[] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Where the focus goes once it is the person's turn again. @type {"typed" | number[] | undefined} */
let wanted;

/** @param {Element} element */
function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2 + scrollX, y + height / 2 + scrollY];
}

/** The pick whose way from `from` costs least. @param {number[]} from @param {(x: number, y: number) => number} cost */
function cheapest(from, cost) {
  const costs = all(".pick").map((pick) => ({ pick, cost: cost(middle(pick)[0] - from[0], middle(pick)[1] - from[1]) }));
  return costs.filter((it) => it.cost < Infinity).sort((first, second) => first.cost - second.cost)[0]?.pick;
}

/** Notes how a step was made, before its page is replaced. @param {HTMLElement} button @param {boolean} byKeyboard */
export function noteStep(button, byKeyboard) {
  if (document.activeElement === one("#typed") && byKeyboard) wanted = "typed";
  else wanted = byKeyboard ? middle(button) : undefined;
}

export function restoreFocus() {
  const target = wanted === "typed" ? one("#typed") : wanted && cheapest(wanted, Math.hypot);
  (target || one("#news"))?.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
export function steer(event) {
  const direction = DIRECTIONS[event.key];
  const focused = document.activeElement;
  if (event.key === "Escape") one("#cancel")?.click();
  if (focused?.matches("input, .told")) return;
  if (event.key.length === 1 && event.key !== " ") one("#typed")?.focus();
  if (!direction || !one(".pick")) return;
  event.preventDefault();
  if (!focused?.matches(".pick")) return one(".pick")?.focus();
  const [right, down] = direction;
  // A step to the side counts for more than one ahead, so that a row is followed while it lasts.
  const cost = (/** @type {number} */ x, /** @type {number} */ y) => {
    const ahead = x * right + y * down;
    return ahead > 1 ? ahead + 3 * Math.abs(x * down + y * right) : Infinity;
  };
  cheapest(middle(focused), cost)?.focus();
}

/** Asks for ever whether the page has changed. @param {(outdated: string) => Promise<void>} refresh */
export function follow(refresh) {
  let asked = 0;
  const ask = async () => {
    const { version, busy } = one("main")?.dataset ?? {};
    if (version !== undefined && (busy !== undefined || Date.now() - asked >= IDLE_MS)) {
      asked = Date.now();
      const latest = await fetch(`${location.pathname}/version`).then((answer) => answer.text(), () => undefined);
      if (latest !== version) await refresh(version);
    }
    setTimeout(ask, BUSY_MS);
  };
  ask();
  window.addEventListener("pagehide", () => navigator.sendBeacon(`${location.pathname}/leave`));
}
