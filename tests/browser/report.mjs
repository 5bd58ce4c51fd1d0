import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { DESKTOP, PHONE, launch, pegboard } from "../../.ci/browser.mjs";
import { audit, isOnScreen, watchedPage } from "./audit.mjs";

const [browser, folder] = [await launch(), mkdtempSync(join(tmpdir(), "report-"))];
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

/** Plays a tournament, opens its report, and returns the page and the journal's path. */
async function open(t, game, players, { keys = "games = 2", linesKept = Infinity } = {}) {
  const [file, journal, html] = ["toml", "jsonl", "html"].map((it) => join(folder, `${t.name.replace(/\W/g, "")}.${it}`));
  const entry = ([name, command, more = ""]) => `[[player]]\nname = ${JSON.stringify(name)}\ncommand = ${JSON.stringify(command)}\n${more}\n`;
  writeFileSync(file, `game = "${game}"\nseed = 1\n${keys}\n${players.map(entry).join("")}`);
  pegboard("tournament", file, "--journal", journal);
  writeFileSync(journal, readFileSync(journal, "utf8").split(/(?<=\n)/).slice(0, linesKept).join(""));
  pegboard("report", journal, "--html", html);
  const page = await watchedPage(t, browser, pathToFileURL(html).href);
  await page.goto(pathToFileURL(html).href);
  return [page, journal];
}

/** Clicks a link within the report. The page hears of a new address only some time after the click. */
async function follow(link) {
  await link.evaluate((it) => {
    window.followed = it.href === location.href || new Promise((done) => addEventListener("hashchange", () => done(true)));
  });
  await link.click();
  await link.page().evaluate(() => window.followed);
}

const count = (text, pattern) => text.match(pattern)?.length ?? 0;
/** A Tsuro tile is the only piece with a rectangle. Its trails and avatars are not counted. */
const isTile = (piece) => piece.ownerDocument.querySelector(`${piece.firstChild.getAttribute("href")} rect`) !== null;
/** For each kind of game: its players, and how many pieces the replay says there are at the end. */
const KINDS = {
  mastermind: [["minimax"], (replay) => replay.outcome.solved],
  wordle: [["entropy"], (replay) => replay.outcome.solved],
  tsuro: [["second-s", "third-s", "survivor"], (replay) => replay.moves.length],
  // The winning four have a halo each.
  "connect-four": [["lookahead", "random"], (replay) => replay.moves.length + 4],
  scrabble: [["top-score", "no-s"], (replay) => count(replay.board.join(""), /\w/g)],
};

for (const [game, [strategies, expected]] of Object.entries(KINDS)) {
  test(`the viewer steps through ${game}`, async (t) => {
    const [page, journal] = await open(t, game, strategies.map((it) => [it, `builtin:${it}`]));
    const replay = JSON.parse(pegboard("replay", journal, "--game", "2", "--json"));
    const shown = (selector) => page.locator(`#stage :is(${selector}):not([hidden])`).count();
    const pieces = async () => {
      const laid = await page.locator("#stage g[data-from]:not([data-from='0'], [hidden])").all();
      const counts = await Promise.all(laid.map((piece) => game !== "tsuro" || piece.evaluate(isTile)));
      return counts.filter(Boolean).length;
    };
    await page.getByLabel("Game", { exact: true }).selectOption({ index: 1 });
    assert.equal(await pieces(), 0);

    await page.getByLabel("Step forward").click();
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowLeft");
    assert.ok((await pieces()) > 0 && (await shown(".verdict")) === 0);
    assert.match(page.url(), /#game=2&player=[\w-]+&turn=1$/);
    await page.reload();
    assert.ok((await page.locator(".moves > .fresh").textContent()).includes(replay.moves[0].text));

    await page.getByLabel("Turn").fill(String(replay.moves.length - 2));
    await page.getByRole("button", { name: "Play" }).click();
    await page.locator(".verdict").waitFor();
    assert.deepEqual([await pieces(), await shown(".moves > li")], [expected(replay), replay.moves.length]);
    await audit(page);
  });
}

test("a bot's name and output stay text", async (t) => {
  const markup = `</script><!--<script>document.title='run'</script><img src=x onerror="document.title='run'">`;
  const prints = ["sh", "-c", 'printf "%s\\033[2J" "$0" >&2; exit 3', markup];
  const [page] = await open(t, "mastermind", [[markup, prints], [`${markup}2`, "builtin:minimax"]]);
  await follow(page.locator(".fault a").first());
  assert.equal(await page.locator("#stage pre").last().innerText(), markup);
  assert.equal(await page.locator(".league tbody th").first().innerText(), `${markup}2`);
  assert.deepEqual([await page.title(), await page.locator("script:not([type='text/html']), img[src=x]").count()], ["Mastermind league", 1]);
  await audit(page);
});

test("a large field unfolds each player's results when asked", async (t) => {
  const [page] = await open(t, "tsuro", [..."abcdefghi"].map((name) => [name, "builtin:second-s"]));
  assert.equal(await page.locator(".pairings").count(), 0);
  await page.getByText("Head to head").first().click();
  assert.match(await page.locator(".pairings").innerText(), /Against[^]*\d+%/);
});

const builtIns = (names, strategy) => [...names].map((name) => [name, `builtin:${strategy}`]);

/** Loads the report afresh at this address. */
async function visit(page, hash) {
  const [file] = page.url().split("#");
  await page.goto("about:blank");
  await page.goto(file + hash);
}

test("an unfinished run says so at the top", async (t) => {
  const [page] = await open(t, "mastermind", builtIns("ab", "minimax"), { keys: "games = 6", linesKept: 5 });
  assert.ok(await isOnScreen(page.getByText("This tournament is unfinished.")));
  assert.ok(await isOnScreen(page.getByText("Provisional ranks")));
  assert.doesNotMatch(await page.locator("main").innerText(), /rank 1|every game\./);
  await audit(page);
});

test("what an address names is on the screen, for any seat", async (t) => {
  const stderr = "for i in $(seq 30); do echo line $i >&2; done; exit 3";
  const broken = [..."wxyz"].map((name) => [name.repeat(90), ["sh", "-c", stderr]]);
  const [page] = await open(t, "connect-four", [...builtIns("ab", "random"), ...broken], { keys: "games = 4" });
  for (const viewport of [PHONE, DESKTOP]) {
    await page.setViewportSize(viewport);
    for (const hash of ["#game=8&turn=4", "#game=8&player=a&turn=4", "#game=8&player=b&turn=4"]) {
      await visit(page, hash);
      assert.match(await page.locator("#count").innerText(), /^4 \//);
      assert.deepEqual([await isOnScreen(page.locator("#stage .drawing")), await page.locator("#absent").isVisible()], [true, false]);
    }
  }

  const card = page.locator("article", { hasText: "w".repeat(90) }).filter({ has: page.locator(".alarm") });
  assert.match(await card.innerText(), /Disqualified for no legal move in its first 3 games/);
  const isWhole = (it) => it.scrollHeight <= it.clientHeight + 1;
  assert.ok((await card.locator("pre").last().evaluate(isWhole)) && (await card.locator("h3").evaluate(isWhole)));
  for (const time of ["first", "second"]) {
    await follow(card.locator(".fault a"));
    assert.ok(await isOnScreen(page.locator("#turn")), time);
  }

  await page.locator("h1").click();
  const address = page.url();
  await page.keyboard.press("ArrowLeft");
  assert.equal(page.url(), address);
});

test("a fault's link opens at the fault, and later faults are listed", async (t) => {
  const players = [...builtIns("ab", "survivor"), ["c", "mock-player gives-up"]];
  const [page] = await open(t, "tsuro", players, { keys: "games = 1" });
  await page.getByText("games with a fault").click();
  await follow(page.locator(".all-faults a").last());
  assert.ok(await isOnScreen(page.locator(".moves > .fresh").getByText("forfeits")));
  assert.equal(await page.locator(".verdict").isVisible(), false);
});

test("an unsolved game's count is explained", async (t) => {
  const [page] = await open(t, "mastermind", [["a", "builtin:minimax"]], { keys: "games = 2\n[rules]\nmax_guesses = 1" });
  assert.match(await page.locator("#standings").innerText(), /An unsolved game counts as 2 guesses/);
});

test("a replay explains Tsuro's board and eliminations, and Scrabble's last scores", async (t) => {
  const [page] = await open(t, "tsuro", builtIns("abc", "second-s"));
  assert.match(await page.locator("#stage").innerText(), /column 0, row 7[^]*is out, since its path would be a loop[^]*neither of its tiles/);
  assert.equal(await page.locator("#background use").count(), 100 + 20);
  const [scrabble, journal] = await open({ name: "last scores", after: t.after.bind(t) }, "scrabble", builtIns("ab", "top-score"));
  const { scores } = JSON.parse(pegboard("replay", journal, "--game", "1", "--json"));
  const lines = await scrabble.locator(".aftermath").allInnerTexts();
  assert.deepEqual(lines.map((line) => Number(line.match(/ends on (\d+)/)[1])), scores);
});

test("a knockout is a bracket that says who goes on", async (t) => {
  const [page] = await open(t, "tsuro", builtIns("abcdefghijk", "second-s"), { keys: 'format = "knockout"' });
  assert.match(await page.locator(".round").first().innerText(), /top two ranks go on[^]*Table 1\.3/);
  const seated = await page.locator(".round").nth(1).locator("li bdi").allInnerTexts();
  assert.deepEqual((await page.locator(".round").first().locator(".on bdi").allInnerTexts()).sort(), seated.sort());
  await audit(page);
  await follow(page.locator("#table-1-2").getByRole("link", { name: "game" }));
  assert.deepEqual(await page.locator(".seats bdi").allInnerTexts(), ["f", "g", "h"]);
});

test("a player can be found, its games listed, and a link copied", async (t) => {
  const [page] = await open(t, "mastermind", builtIns(["ann", "Zoë", "bob"], "minimax"));
  await page.getByLabel("Find a player").fill("zoe");
  assert.deepEqual(await page.locator("[data-name]:visible").evaluateAll((all) => all.map((it) => it.dataset.name)), ["Zoë", "Zoë"]);
  await follow(page.getByRole("link", { name: "Its 2 games" }));
  assert.match((await page.locator("#game option").allTextContents()).join(), /^Game 1: Zoë · solved in \d,Game 2: Zoë · solved in \d$/);

  await page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await page.getByRole("button", { name: "Copy link" }).click();
  assert.match(await page.evaluate(() => window.copied), /#game=1&player=Zo%C3%AB&turn=\d$/);
});

test("the copied link of every game in a gauntlet opens that game", async (t) => {
  const baselines = [["base", "builtin:random", "baseline = true"], ["first", "builtin:first", "baseline = true"]];
  const [page] = await open(t, "connect-four", [...baselines, ...builtIns(["ann", "bob"], "random")], { keys: 'games = 1\nformat = "gauntlet"' });
  const shown = async () => [await page.locator("#game option:checked").textContent(), await page.locator("#stage").textContent()];
  await page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  const links = [];
  for (const whose of ["", "base"]) {
    await page.getByLabel("Whose games").selectOption(whose);
    for (let index = 0; index < (await page.locator("#game option").count()); index++) {
      await page.getByLabel("Game", { exact: true }).selectOption({ index });
      await page.locator("#copy").click();
      links.push([new URL(await page.evaluate(() => window.copied)).hash, await shown()]);
    }
  }
  assert.deepEqual([links.length, new Set(links.map(([hash]) => hash)).size], [12, 8]);
  assert.ok(links.some(([, [label]]) => label.includes(": base and bob")));
  for (const [hash, game] of links) {
    await visit(page, hash);
    assert.deepEqual(await shown(), game, hash);
  }
});

test("on a phone the move and the result stay in sight, the buttons stay put, and a click goes to a move", async (t) => {
  const [page] = await open(t, "connect-four", builtIns("ab", "random"));
  await page.setViewportSize({ width: 320, height: 640 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await visit(page, "#game=1&turn=0");
  const place = await page.locator("#forward").boundingBox();
  while (!(await page.locator(".verdict").isVisible())) {
    await page.mouse.click(place.x + 5, place.y + 5);
    assert.deepEqual(await page.locator("#forward").boundingBox(), place);
  }
  assert.match(await page.locator("#now").innerText(), /^[ab] column \d.*\nRanks: /);
  assert.ok((await isOnScreen(page.locator("#now"))) && (await isOnScreen(page.locator("#stage .drawing"))));
  await page.locator(".moves > li").nth(2).click();
  assert.match(await page.locator("#count").innerText(), /^3 \//);
});

test("a long stderr does not hide who crashed", async (t) => {
  const crash = ["sh", "-c", "for i in $(seq 60); do echo line $i >&2; done; exit 3"];
  const [page] = await open(t, "connect-four", [["look", "builtin:random"], ["bad", crash]]);
  await page.setViewportSize(PHONE);
  await follow(page.locator(".fault a").first());
  assert.equal(await page.evaluate(() => document.activeElement.id), "turn");
  assert.ok(await isOnScreen(page.locator(".moves > .fresh > b")));
  assert.equal(await page.locator(".verdict").innerText(), "bad forfeited (crashed), so look wins.");
});

test("a name is found however it is typed, and an unranked one shows no empty table", async (t) => {
  const names = ["Søren", "Smith, John", "O’Neil", "Mary-Jane Li"];
  const [page] = await open(t, "mastermind", [...builtIns(names, "minimax"), ["gone", "mock-player exits-at-once 3 oops"]], { keys: "games = 3" });
  for (const [typed, name] of [["soren", names[0]], ["john smith", names[1]], ["o'neil", names[2]], ["mary jane", names[3]], ["gone", "gone"]]) {
    await page.getByLabel("Find a player").fill(typed);
    assert.deepEqual(await page.locator("article:visible").evaluateAll((all) => all.map((it) => it.dataset.name)), [name]);
    assert.equal(await page.locator(".league").isVisible(), name !== "gone");
  }
  await page.setViewportSize({ width: 320, height: 640 });
  await page.getByLabel("Find a player").fill("");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("the final of a large knockout is in sight, with its score", async (t) => {
  // Players of one strategy would tie every duel.
  const players = Array.from({ length: 32 }, (_, number) => [`p${number}`, `builtin:mcts-${number + 2}`]);
  const [page] = await open(t, "connect-four", players, { keys: 'format = "knockout"' });
  const final = page.locator(".round", { hasText: "This table's ranks are the result" }).locator(".card");
  assert.ok(await isOnScreen(final));
  assert.match(await final.innerText(), /\d points?/);
  await audit(page);
});
