// Finds players by name, and unfolds a card's long tables.

const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));

/** Letters that Unicode does not take apart into a plain one and an accent. @type {Record<string, string | undefined>} */
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** Letter case, accents and punctuation do not matter. @param {string} text */
function words(text) {
  const letters = [...text.normalize("NFKD").toLowerCase().replace(/\p{Mark}/gu, "")];
  return letters.map((letter) => PLAIN_LETTERS[letter] ?? letter).join("").split(/[\s\p{Punctuation}ʼ`]+/u);
}

function showMatches() {
  const wanted = words(search.value);
  const fits = (/** @type {string} */ name) => wanted.every((word) => words(name).join("").includes(word));
  const named = [...document.querySelectorAll("[data-name]")];
  // A knockout's table has a line for each of its players.
  for (const it of named) it.toggleAttribute("hidden", !it.getAttribute("data-name")?.split("\n").some(fits));
  document.getElementById("league")?.toggleAttribute("hidden", !document.querySelector(".league tbody tr:not([hidden])"));
  document.getElementById("nobody")?.toggleAttribute("hidden", named.some((it) => !it.hasAttribute("hidden")));
}

search.addEventListener("input", showMatches);

// A link may lead to a card that the search has hidden.
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a");
  if (!link || !document.getElementById(link.hash.slice(1))?.hidden) return;
  search.value = "";
  showMatches();
});

for (const table of document.querySelectorAll("details > script")) {
  table.parentElement?.addEventListener("toggle", () => (table.outerHTML = table.textContent ?? ""), { once: true });
}

