// Turns keys and clicks into changes to the row, and sends each step without leaving the page.

import { clickSlot, count, entry, fill, press, restore, shake } from "./entry.js";
import { keepRules, listGamesInProgress, remember } from "./home.js";
import { all, announce, field, mainOf, one } from "./page.js";
import { followReview } from "./review.js";
import { follow, noteStep, restoreFocus, steer } from "./table.js";

/** The end of a game puts new buttons under the finger, so they ignore taps for this long. */
const SETTLING_MS = 700;

/** What is typed while a step is on its way waits here, so that none of it is lost. */
let queue = Promise.resolve();
let isSending = false;

/** @param {() => void | Promise<void>} work */
function inTurn(work) {
  queue = queue.then(work);
  return queue;
}

function focusRow() {
  if (one(".table")) restoreFocus();
  else (one("#entry") ?? one("#news"))?.focus({ preventScroll: true });
}

function scrollToRow() {
  const controls = one(".controls");
  const coversRows = controls && getComputedStyle(controls).bottom === "0px";
  document.documentElement.style.scrollPaddingBottom = `${(coversRows ? controls.offsetHeight : 0) + 8}px`;
  (one(".current") ?? one(".ending"))?.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} main @param {boolean} wasRowSent */
function show(main, wasRowSent) {
  const sentRow = all("ol .row").findIndex((row) => row.matches(".current"));
  const hadEnded = one(".table .ending");
  one("main")?.replaceWith(main);
  fill(entry());
  remember();
  followReview();
  if (wasRowSent && one("#news.alarm")) shake();
  else if (wasRowSent) all("ol .row")[sentRow]?.classList.add("flipped");
  if (!one(".ending") || hadEnded) return;
  main.classList.add("settling");
  setTimeout(() => main.classList.remove("settling"), SETTLING_MS);
}

/** @param {string} name @param {string} value */
async function send(name, value) {
  const isEnter = name === "act" && value === "enter";
  if (!field("turn") || (isEnter && !one("#entry, #typed"))) return;
  const body = new URLSearchParams({ [name]: value });
  for (const it of ["turn", "entry", "secret"]) body.set(it, field(it)?.value ?? "");
  await load({ method: "POST", body }, value);
}

/** Takes the game's page anew. @param {RequestInit} request @param {string} [value] That of the button that was pressed. */
async function load(request, value) {
  isSending = true;
  one("main")?.setAttribute("aria-busy", "true");
  try {
    const main = await mainOf(await fetch(location.pathname, request));
    if (main) show(main, value === "enter");
    if (value === "reveal" && field("secret")?.value) field("secret")?.focus();
    else focusRow();
    scrollToRow();
  } catch {
    one("#news")?.replaceChildren("The server does not answer. Is pegboard serve still running?");
    one("#news")?.classList.add("alarm");
    one("main")?.removeAttribute("aria-busy");
    one("main")?.removeAttribute("data-busy");
  }
  isSending = false;
  const isNewRow = entry() === "" && value !== "hint";
  announce(`${isNewRow ? (one("#spoken")?.textContent ?? "") : ""} ${one("#news")?.textContent ?? ""}`);
}

/** A step may have brought a newer page meanwhile, on which somebody is typing. @param {string} version */
async function replace(version) {
  if (one("main")?.dataset.version === version) await load({});
}

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("#step button, #entry > *");
  if (!(button instanceof HTMLElement)) return;
  if (!(button instanceof HTMLButtonElement)) return void inTurn(() => clickSlot(button));
  event.preventDefault();
  noteStep(button, event.detail === 0);
  // After a click of the mouse, Enter sends the row and does not press this button again.
  if (event.detail > 0 || button.dataset.fill) focusRow();
  if (button.type === "button") return void inTurn(() => press(button));
  if (isSending || (event.detail > 1 && !button.matches(".place"))) return;
  if (!button.dataset.confirm || confirm(button.dataset.confirm)) inTurn(() => send(button.name, button.value));
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (one(".table")) steer(event);
  if (!one("#entry, #secret")) return;
  if (target instanceof HTMLInputElement) {
    if (key !== "Enter") return;
    inTurn(() => send("act", "reveal"));
  } else if (key === "Enter") {
    if (target instanceof Element && target.closest("button, a, summary")) return;
    if (!event.repeat) inTurn(() => send("act", "enter"));
  } else if (key === "Escape") {
    one("#cancel")?.click();
  } else if (key === "?" && one("[value=hint]")) {
    inTurn(() => send("act", "hint"));
  } else if (/^\d$/.test(key) && one("[data-counted]")) {
    focusRow();
    inTurn(() => count(Number(key)));
  } else {
    const isTyped = (/** @type {HTMLElement} */ it) => key.length === 1 && it.dataset.typed?.includes(key.toLowerCase());
    const button = key === "Backspace" ? one("[data-erase]") : all("[data-typed]").find(isTyped);
    if (!button) return;
    focusRow();
    inTurn(() => press(button));
  }
  event.preventDefault();
});

// A page that the Back button brings out of the browser's memory may be behind its game.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

for (const section of all("#in-progress")) listGamesInProgress(section);
for (const form of all(".cards form")) keepRules(form);
if (field("turn")) remember();
if (one(".table")) follow((outdated) => inTurn(() => replace(outdated)));
followReview();
restore();
scrollToRow();
