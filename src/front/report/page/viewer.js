// Steps through a drawn game by hiding what is not yet, or no longer, on the table.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const menu = /** @type {HTMLSelectElement} */ (byId("game"));
const whose = /** @type {HTMLSelectElement} */ (byId("whose"));
const slider = /** @type {HTMLInputElement} */ (byId("turn"));
const games = document.querySelectorAll("#replays > script");
/** An option for each of `games`. The menu holds only those of the chosen player. */
const options = [...(menu?.options ?? [])];
const STEP_MS = 900;
let timer = 0;

/** @param {HTMLOptionElement} option @returns {string[]} */
const playersOf = (option) => JSON.parse(option.dataset.players ?? "[]");

/** @param {string} player Empty for everybody. */
function listGamesOf(player) {
  whose.value = player;
  menu.replaceChildren(...options.filter((option) => player === "" || playersOf(option).includes(player)));
  menu.selectedIndex = 0;
}

function load() {
  byId("stage").innerHTML = games[options.indexOf(menu.selectedOptions[0])].textContent ?? "";
  slider.max = String(byId("stage").querySelectorAll(".moves > li").length);
}

/**
 * A drawing that is taller than its box scrolls, so that the latest piece is at the bottom.
 * @param {Element} drawing
 */
function followLatestPiece(drawing) {
  const piece = drawing.querySelector("svg > .fresh");
  if (piece) drawing.scrollBy(0, piece.getBoundingClientRect().bottom - drawing.getBoundingClientRect().bottom + 8);
}

/** On a phone the moves are under the board, so the latest and the result are repeated. @param {Element | null} move */
function repeatAboveBoard(move) {
  const words = [...(move?.querySelectorAll(":scope > :is(b, span)") ?? [])].map((it) => it.textContent).join(" ");
  const result = byId("stage").querySelector(".verdict:not([hidden])")?.lastChild?.textContent ?? "";
  byId("now").replaceChildren(
    Object.assign(document.createElement("span"), { textContent: words }),
    Object.assign(document.createElement("b"), { textContent: result }),
  );
}

/** @param {number} wanted */
function draw(wanted) {
  slider.valueAsNumber = wanted;
  const turn = slider.valueAsNumber;
  for (const piece of byId("stage").querySelectorAll("[data-from]")) {
    const [from, until] = [piece.getAttribute("data-from"), piece.getAttribute("data-until") ?? Infinity].map(Number);
    piece.toggleAttribute("hidden", turn < from || turn >= until);
    piece.classList.toggle("fresh", turn === from);
  }
  byId("count").textContent = `${turn} / ${slider.max}`;
  const latest = byId("stage").querySelector(".moves > .fresh");
  slider.ariaValueText = `Turn ${turn} of ${slider.max}. ${latest?.textContent ?? ""}`;
  // A move with a long fault is shown from its start, which says whose it is.
  if (latest instanceof HTMLElement) latest.parentElement?.scrollTo(0, latest.offsetTop);
  repeatAboveBoard(latest);
  for (const drawing of byId("stage").querySelectorAll(".drawing")) followLatestPiece(drawing);
  byId("absent").hidden = true;
}

/** @param {number} turn */
function go(turn) {
  draw(turn);
  const player = menu.selectedOptions[0].dataset.owner ?? "";
  history.replaceState(null, "", `#${new URLSearchParams({ game: menu.value, player, turn: slider.value })}`);
  byId("copy").textContent = "Copy link";
}

async function copyLink() {
  step(0);
  try {
    await navigator.clipboard.writeText(location.href);
    byId("copy").textContent = "Copied";
  } catch {
    // A page that is served without HTTPS has no clipboard.
    prompt("Copy this link:", location.href);
  }
}

function restart() {
  load();
  step(-slider.valueAsNumber);
}

function pause() {
  clearInterval(timer);
  timer = 0;
  byId("play").textContent = "Play";
}

/** @param {number} steps */
function step(steps) {
  pause();
  go(slider.valueAsNumber + steps);
}

function play() {
  const advance = () => {
    go(slider.value === slider.max ? 0 : slider.valueAsNumber + 1);
    if (slider.value === slider.max) pause();
  };
  byId("play").textContent = "Pause";
  timer = window.setInterval(advance, STEP_MS);
  advance();
}

/**
 * An address without a player means the first game of that number, and without a turn its end.
 * Without a game, it means all of the player's games.
 */
function followAddress() {
  const { game, player, turn } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (game === undefined && player === undefined) return;
  const found = options.find(
    (option) => [undefined, option.value].includes(game) && [undefined, ...playersOf(option)].includes(player),
  );
  pause();
  listGamesOf(found && game === undefined ? player : "");
  if (found) found.selected = true;
  load();
  draw(Number(turn ?? slider.max) || 0);
  byId("absent").hidden = found !== undefined;
  slider.focus({ preventScroll: true });
  byId("viewer").scrollIntoView();
  showFault();
}

/** On a phone the moves are under the board, where a fault may be off the screen. */
function showFault() {
  byId("stage").querySelector(".fresh > .fault")?.closest("ol")?.scrollIntoView({ block: "nearest" });
}

if (games.length > 0) {
  menu.addEventListener("change", restart);
  whose.addEventListener("change", () => {
    listGamesOf(whose.value);
    restart();
  });
  byId("copy").addEventListener("click", copyLink);
  slider.addEventListener("input", () => step(0));
  byId("back").addEventListener("click", () => step(-1));
  byId("forward").addEventListener("click", () => step(1));
  byId("play").addEventListener("click", () => (timer ? pause() : play()));
  byId("stage").addEventListener("click", ({ target }) => {
    const move = target instanceof Element && target.closest(".moves > li");
    // A drag that selects some text ends in a click too.
    if (move && getSelection()?.isCollapsed) step(Number(move.getAttribute("data-from")) - slider.valueAsNumber);
  });
  byId("viewer").addEventListener("keydown", (event) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!steps || event.altKey || event.metaKey || event.ctrlKey || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    step(steps);
  });
  window.addEventListener("hashchange", followAddress);
  // A link to the address that the page has already brings no `hashchange`.
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLAnchorElement && target.href === location.href) followAddress();
  });
  load();
  draw(Number(slider.max));
  followAddress();
}
