// The first page: the boards that its forms offer, and the way back to this browser's games.

import { all, mainOf, one } from "./page.js";

const MAX_REMEMBERED = 8;

/** The server never lists its games, since an address is all that it takes to play one. @returns {string[]} */
const remembered = () => JSON.parse(localStorage.getItem("games") ?? "[]");

/** Keeps this page's game among those to go on with, or drops it once it is over. */
export function remember() {
  const others = remembered().filter((path) => path !== location.pathname);
  const paths = one("main")?.dataset.progress ? [location.pathname, ...others] : others;
  localStorage.setItem("games", JSON.stringify(paths.slice(0, MAX_REMEMBERED)));
}

/** @param {HTMLElement} section */
export async function listGamesInProgress(section) {
  for (const path of remembered()) {
    const game = await fetch(path).then(mainOf, () => undefined);
    if (!game?.dataset.progress) continue;
    const link = Object.assign(document.createElement("a"), { href: path, className: "button" });
    link.append(game.dataset.progress);
    section.append(link);
    section.hidden = false;
  }
}

/** Offers only the numbers of colours that go with the pegs and the repeats. @param {HTMLElement} form */
function limitColours(form) {
  const [pegs, colours, repeats] = ["pegs", "colors", "repeats"].map(
    (name) => /** @type {HTMLSelectElement | undefined} */ (one(`[name=${name}]`, form)),
  );
  if (!pegs || !colours || !repeats) return;
  const { repeating, distinct } = pegs.selectedOptions[0].dataset;
  const fitting = (repeats.value === "true" ? repeating : distinct)?.split(" ") ?? [];
  for (const option of all("option", colours)) option.toggleAttribute("disabled", !fitting.includes(option.textContent ?? ""));
  colours.value = fitting.find((count) => Number(count) >= Number(colours.dataset.chosen)) ?? fitting[fitting.length - 1];
}

/** Keeps a card's rules for as long as the tab is open, and shows them unless they are the usual ones. @param {HTMLElement} form */
export function keepRules(form) {
  const key = `rules of ${one("[name=game]", form)?.getAttribute("value")}`;
  const menus = /** @type {HTMLSelectElement[]} */ (all("details select", form));
  /** @type {Record<string, string | undefined>} */
  const chosen = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  for (const menu of menus) {
    const options = [...menu.options];
    const usual = options.find((option) => option.defaultSelected) ?? options[0];
    const kept = options.find((option) => option.value === chosen[menu.name]) ?? usual;
    // What was chosen is noted apart from the value, which other rules may hold down for a while.
    menu.dataset.chosen = menu.value = kept.value;
    if (kept !== usual) menu.closest("details")?.setAttribute("open", "");
    menu.addEventListener("change", () => {
      chosen[menu.name] = menu.dataset.chosen = menu.value;
      sessionStorage.setItem(key, JSON.stringify(chosen));
      limitColours(form);
    });
  }
  limitColours(form);
}
