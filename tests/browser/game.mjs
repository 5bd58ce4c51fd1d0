import assert from "node:assert/strict";
import { after, test } from "node:test";

import { IS_FIREFOX, PHONE, begin, enter, hint, launch, serve, step } from "../../.ci/browser.mjs";
import { audit, isOnScreen, watchedPage } from "./audit.mjs";

const [browser, { address, stop }] = [await launch(), await serve()];
after(() => browser.close().then(stop));

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const news = (page) => page.locator("#news").innerText();
const entry = async (page) => (await page.locator("#entry").textContent()).trim();
const rows = (page) => page.locator("#step ol [role=img]").evaluateAll((all) => all.map((it) => it.textContent));
const review = (page) => page.locator(".analysis:not([data-pending])").innerText({ timeout: 120_000 });
const isOver = async (page) => (await page.locator("#entry").count()) === 0;

async function start(t, ...game) {
  const page = await watchedPage(t, browser, address);
  await begin(page, address, ...game);
  return page;
}

/** The black and the white pegs, worked out apart from the server. */
function score(secret, guess) {
  const count = (code, peg) => [...code].filter((it) => it === peg).length;
  const shared = [...new Set(guess)].reduce((sum, it) => sum + Math.min(count(secret, it), count(guess, it)), 0);
  const black = [...guess].filter((peg, place) => peg === secret[place]).length;
  return "b".repeat(black) + "w".repeat(shared - black) || "-";
}

test("a game is won by mouse alone", async (t) => {
  const page = await start(t, "Mastermind", "I guess");
  while (!(await isOver(page))) {
    await step(page, () => button(page, "Hint").click());
    const guess = await page.locator("#news button").first().getAttribute("data-fill");
    await button(page, "6, purple").click();
    await button(page, "Delete").click();
    for (const peg of guess) await button(page, new RegExp(`^${peg},`)).click();
    await step(page, () => button(page, "Enter").click());
  }
  assert.match(await news(page), new RegExp(`You solved it .* The code was ${(await rows(page)).at(-1)}`));
  assert.match(await review(page), /You chose every guess well[^]*Hint's pick/);
  await audit(page);
  await button(page, "Play again").click();
  await page.getByText("Guess 1 of 10").waitFor();
});

test("the review names the worst guess and why, shows a better one as pegs, and folds its figures away", async (t) => {
  const page = await start(t, "Mastermind", "I guess", { pegs: "5", max_guesses: "3" });
  page.once("dialog", (dialog) => dialog.accept());
  for (const guess of ["11223", "11223"]) if (!(await isOver(page))) await enter(page, guess);
  if ((await rows(page)).length === 1) return t.skip("the first guess happened to win");
  await step(page, () => button(page, "Give up").click());
  assert.match(await review(page), /The worst guess was 11223, in row 2\..* it told nothing new[^]*7776 to \d+ code/);
  assert.equal(await page.locator(".worst .advice .peg").count(), 5);
  assert.doesNotMatch(await review(page), /Cost/);
  await page.getByText("The figures").click();
  assert.match(await review(page), /Cost is how many guesses[^]*\n2\s+1\.00\s/);
  await audit(page);
});

test("a game is won by keyboard alone, and each score is announced", async (t) => {
  const page = await watchedPage(t, browser, address);
  await page.goto(address);
  await audit(page);
  const wordle = page.getByRole("form", { name: "Wordle" }).getByRole("button", { name: "I guess" });
  while (!(await wordle.evaluate((it) => it === document.activeElement))) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.waitForURL(/games/);
  while (!(await isOver(page))) {
    const guess = await hint(page);
    await enter(page, guess);
    assert.match(await page.getByRole("status").textContent(), new RegExp(`${guess}: (green|yellow|grey), `));
    if ((await rows(page)).length === 1) await audit(page);
  }
  assert.match(await news(page), /You solved it/);
});

test("the computer breaks a code after a score is corrected", async (t) => {
  const [page, secret] = [await start(t, "Mastermind", "The computer guesses"), "1344"];
  const scoreTruly = async () => enter(page, score(secret, (await rows(page)).at(-1)));
  await enter(page, "-");
  while ((await page.locator(".clash").count()) === 0) await scoreTruly();
  assert.match(await news(page), /No code fits rows 1\b/);
  await audit(page);

  const guesses = await rows(page);
  await step(page, () => button(page, "Change the score of row 1").click());
  await enter(page, score(secret, guesses[0]));
  assert.match(await news(page), new RegExp(`gets ${guesses.length - 1} guess(es)? back`));
  assert.equal((await rows(page)).length, 2);
  while (!(await isOver(page))) await scoreTruly();
  assert.match(await news(page), /The computer solved it .* The code was 1344/);
});

test("when no word fits, the person's word shows the wrong score", async (t) => {
  const page = await start(t, "Wordle", "The computer guesses");
  await enter(page, "ggggy");
  assert.deepEqual([await page.locator("#entry .mark-green").count(), await page.locator(".clash").count()], [4, 1]);
  await page.getByLabel("Your word?").fill("mumny");
  await enter(page, "");
  assert.match(await news(page), /MUMNY is not in the word list/);
  await page.getByLabel("Your word?").fill("mummy");
  await enter(page, "");
  assert.match(await news(page), /^Row 1: \w+ scores .* \(you gave green, green, green, green, yellow\)/);
  await step(page, () => button(page, "Undo").click());
  assert.equal(await page.locator("#entry .mark-green").count(), 4);
});

test("a reload keeps the rows and the half-typed guess", async (t) => {
  const page = await start(t, "Mastermind", "I guess", { pegs: "6", colors: "8" });
  // Nothing that is typed while the server answers is lost.
  await page.keyboard.type("112233\n445566\n78");
  await page.locator("#entry", { hasText: "78" }).waitFor();
  await page.reload();
  assert.deepEqual([await rows(page), await entry(page)], [["112233", "445566"], "78"]);
});

test("a refused guess stays in place with the reason, and a row can be copied", async (t) => {
  const page = await start(t, "Jotto", "I guess");
  await enter(page, "zoeal");
  await enter(page, "zoeaz");
  assert.deepEqual([await entry(page), await rows(page)], ["ZOEAZ", ["ZOEAL"]]);
  assert.match(await news(page), /zoeaz is not in the word list/);
  await audit(page);
  await button(page, "Copy row 1").click();
  assert.equal(await entry(page), "ZOEAL");
});

test("a double click plays once, and two tabs are two games", async (t) => {
  const rules = ["Mastermind", "I guess", { pegs: "8", colors: "4" }];
  const [page, other] = [await start(t, ...rules), await start(t, ...rules)];
  await enter(page, "11111111");
  await page.keyboard.type("22222222");
  await step(page, () => button(page, "Enter").dblclick({ delay: 60 }));
  assert.deepEqual(await rows(page), ["11111111", "22222222"]);
  // On a busy machine, two real clicks can be too far apart to count as a double one.
  await step(page, () => button(page, "Undo").click());
  await button(page, "Undo").evaluate((it) => it.dispatchEvent(new MouseEvent("click", { detail: 2, bubbles: true, cancelable: true })));
  await hint(page);
  await Promise.all([page.reload(), other.reload()]);
  assert.deepEqual([await rows(page), await rows(other)], [["11111111"], []]);
});

/** Wordle's marks, worked out apart from the server. */
function marks(secret, guess) {
  const unmatched = [...secret].filter((letter, place) => letter !== guess[place]);
  const take = (letter) => unmatched.includes(letter) && unmatched.splice(unmatched.indexOf(letter), 1);
  return [...guess].map((letter, place) => (letter === secret[place] ? "g" : take(letter) ? "y" : "-")).join("");
}

const waitingWord = async (page) => (await entry(page)).replace(/\s/g, "");

async function markTruly(page, secret) {
  while (!(await isOver(page))) await enter(page, marks(secret, await waitingWord(page)));
}

test("the computer finds WATCH in hard mode, and explains a word outside the answers", async (t) => {
  const page = await start(t, "Wordle", "The computer guesses", { hard: "true" });
  await markTruly(page, "WATCH");
  assert.match(await news(page), /The computer solved it/);
  await begin(page, address, "Wordle", "The computer guesses", { max_guesses: "12" });
  await markTruly(page, "GAMES");
  assert.match(await review(page), /counts as one more answer/);
});

test("a computer that runs out asks for the word, after a last guess that could win", async (t) => {
  const page = await start(t, "Wordle", "The computer guesses", { max_guesses: "2" });
  await markTruly(page, "WATCH");
  assert.equal(await page.locator(".tag").count(), 0);
  assert.doesNotMatch(await news(page), /You win/);
  await audit(page);
  await page.getByLabel("Your word?").fill("apple");
  await enter(page, "");
  assert.match(await news(page), /^Row 1: .* gets 1 guess back/);
});

test("the computer says no offensive word", async (t) => {
  const page = await start(t, "Wordle", "The computer guesses", { max_guesses: "30" });
  await markTruly(page, "CUNTS");
  assert.match(await news(page), /will not say/);
  assert.doesNotMatch(await page.locator("main").textContent(), /cunts/i);
});

test("a second tap at the end starts nothing, and giving up asks first", async (t) => {
  const page = await start(t, "Mastermind", "I guess", { pegs: "8", colors: "4", max_guesses: "1" });
  page.once("dialog", (dialog) => dialog.dismiss());
  await button(page, "Give up").click();
  // The test holds the page's timers, so that a slow machine cannot let the moment pass.
  await page.evaluate(() => (window.setTimeout = (later) => (window.later = later)));
  await enter(page, "11111111");
  assert.match(await news(page), /out of guesses/);
  await button(page, "Play again").evaluate((it) => it.scrollIntoView());
  assert.equal(await isOnScreen(button(page, "Play again")), false);
  await page.evaluate(() => window.later());
  await button(page, "Play again").click();
  await page.getByText("Guess 1 of 1").waitFor();

  page.once("dialog", (dialog) => dialog.accept());
  await step(page, () => button(page, "Give up").click());
  assert.match(await news(page), /You gave up/);
});

test("a win after an undo says so", async (t) => {
  const page = await start(t, "Mastermind", "I guess", { pegs: "8", colors: "4", max_guesses: "30" });
  await enter(page, "11111111");
  await step(page, () => button(page, "Undo").click());
  while (!(await isOver(page))) await enter(page, await hint(page));
  assert.match(await news(page), /and took back 1 more/);
});

test("a maker sees the colours, and may type a score as two numbers", async (t) => {
  const page = await start(t, "Mastermind", "The computer guesses");
  assert.equal(await page.locator(".colours .peg").count(), 6);
  for (const noScore of ["", "50", "32"]) {
    await enter(page, noScore);
    assert.match(await news(page), /Give your score first/);
  }
  await enter(page, "20");
  await enter(page, "01");
  const scores = await page.locator("ol .pins[title]").evaluateAll((all) => all.map((it) => it.title));
  assert.deepEqual(scores, ["2 black, 0 white", "0 black, 1 white"]);
});

test("a tap changes a tile's mark, and a peg goes into the slot that is chosen", async (t) => {
  const page = await start(t, "Wordle", "The computer guesses");
  const [slot, value] = [(place) => page.locator("#entry > *").nth(place), () => page.locator("[name=entry]").inputValue()];
  for (const place of [1, 3, 3]) await slot(place).click();
  assert.equal(await value(), "-Y-G-");

  await begin(page, address, "Mastermind", "I guess");
  await slot(2).click();
  await page.keyboard.type("6123");
  await slot(0).click();
  await button(page, /^5,/).click();
  assert.equal(await value(), "5263");
});

test("the form offers only boards that can be played", async (t) => {
  const page = await watchedPage(t, browser, address);
  await page.goto(address);
  const card = page.getByRole("form", { name: "Mastermind" });
  const offered = () => card.locator("[name=colors] option:not([disabled])").allTextContents();
  await card.getByText("Rules").click();
  await card.locator("[name=pegs]").selectOption("8");
  assert.deepEqual([await offered(), await card.locator("[name=colors]").inputValue()], [["2", "3", "4"], "4"]);
  await card.locator("[name=pegs]").selectOption("4");
  assert.equal(await card.locator("[name=colors]").inputValue(), "6");
  await card.locator("[name=pegs]").selectOption("8");
  await card.locator("[name=repeats]").selectOption("false");
  assert.deepEqual(await offered(), ["8"]);
  await card.getByRole("button", { name: "I guess" }).click();
  await page.getByText("8 pegs, 8 colours, no repeats").waitFor();
  for (const leave of [() => page.getByRole("link", { name: "pegboard" }).click(), () => page.reload()]) {
    await leave();
    await card.locator("[name=pegs]").waitFor();
    assert.deepEqual([await card.locator("[name=pegs]").inputValue(), await offered()], ["8", ["8"]]);
  }
});

test("finished games do not push one in progress off the first page", async (t) => {
  const page = await start(t, "Wordle", "I guess");
  page.on("dialog", (dialog) => dialog.accept());
  for (let game = 0; game < 8; game++) {
    await begin(page, address, "Mastermind", "I guess");
    await step(page, () => button(page, "Give up").click());
  }
  await page.goto(address);
  await page.locator("#in-progress a").waitFor();
  assert.deepEqual(await page.locator("#in-progress a").allInnerTexts(), ["Wordle: your guess 1"]);
});

test("a maker is pointed to the page's own keys", async (t) => {
  const page = await start(t, "Wordle", "The computer guesses");
  await enter(page, "g");
  assert.equal(await news(page), "Give every letter a mark first.");
  await begin(page, address, "Jotto", "The computer guesses");
  await enter(page, "5");
  assert.match(await news(page), /is your word, score row 1 as “That's my word”/);
});

test("Bulls and Cows has its own words, a hint shows pegs, and the first page leads back", async (t) => {
  const page = await start(t, "Bulls and Cows", "The computer guesses");
  await enter(page, "bc");
  assert.doesNotMatch(await page.locator("main").innerText(), /peg|colour|black|probe/i);

  await begin(page, address, "Mastermind", "I guess", { pegs: "8", colors: "3" });
  await enter(page, "11111111");
  await hint(page);
  assert.equal(await page.locator("#news button").first().locator(".peg").count(), 8);
  await page.getByRole("link", { name: "pegboard" }).click();
  await page.getByRole("link", { name: "Mastermind: your guess 2" }).click();
  await page.getByText("still fit").waitFor();
  assert.deepEqual(await rows(page), ["11111111"]);
});

test("a page that is out of date says so once, and blames no other tab", async (t) => {
  const page = await start(t, "Mastermind", "I guess");
  // The server takes a step whose answer never reaches the page.
  await fetch(page.url(), { method: "POST", body: new URLSearchParams({ turn: "0", act: "undo" }) });
  await step(page, () => page.keyboard.press("?"));
  assert.match(await news(page), /out of date/);
  await page.reload();
  assert.doesNotMatch(await news(page), /out of date|tab/);
});

test("a phone has room for a finger, and on its side for all the keys", async (t) => {
  const page = await start(t, "Mastermind", "The computer guesses");
  await page.setViewportSize(PHONE);
  for (const score of ["11", "11", "11"]) if (!(await page.locator(".tag").count())) await enter(page, score);
  const pencil = await button(page, "Change the score of row 1").boundingBox();
  assert.ok(pencil.width >= 44 && pencil.height >= 44);
  assert.ok(parseFloat(await page.locator(".tag").first().evaluate((it) => getComputedStyle(it).fontSize)) >= 12);
  for (const it of await page.locator(".brand, .actions button").all()) assert.ok((await it.boundingBox()).height >= 44);
  for (const viewport of [{ width: 500, height: 700 }, { width: 740, height: 330 }]) {
    await page.setViewportSize(viewport);
    const [tag, row] = [await page.locator(".tag").first().boundingBox(), await page.locator(".row:has(.tag)").first().boundingBox()];
    assert.ok(tag.x + tag.width <= row.x + row.width);
  }

  await page.setViewportSize({ width: PHONE.height, height: PHONE.width - 40 });
  for (const [title, guess] of [["Wordle", "zoeal"], ["Mastermind", "1111"]]) {
    await begin(page, address, title, "I guess");
    await enter(page, guess);
    for (const it of await page.locator(".keys button, .current").all()) assert.ok(await isOnScreen(it), await it.innerText());
  }
});

test("a scored row flips and a refused one shakes, unless motion is reduced", async (t) => {
  const page = await start(t, "Wordle", "I guess");
  await page.evaluate(() => {
    window.started = new Set();
    document.addEventListener("animationstart", (event) => window.started.add(event.animationName));
  });
  // A busy browser may take any number of frames to start an animation.
  const startedBy = async (name) => {
    if (!IS_FIREFOX) await page.waitForFunction((wanted) => window.started.has(wanted), name);
    return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done([...window.started])))));
  };
  await enter(page, "zoeal");
  assert.deepEqual(await startedBy("flip"), IS_FIREFOX ? [] : ["flip"]);
  await enter(page, "zzzzz");
  assert.equal((await startedBy("shake")).includes("shake"), !IS_FIREFOX);
});
