import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { IS_FIREFOX, PHONE, launch, serve, step } from "../../.ci/browser.mjs";
import { audit, isOnScreen, watchedPage } from "./audit.mjs";

const browser = await launch();
after(() => browser.close());

const BOT = "python3 examples/players/legal.py";
const program = (name) => `program:python3 examples/games/${name}.py`;
const GAMES = {
  "Connect Four": ["connect-four"],
  Othello: [program("othello")],
  Hex: [program("hex"), "--rule=size=4"],
  Tsuro: ["tsuro"],
};
const DOUBLE_TAP_MS = 500;
const VERDICT = /^(You win|It is a draw|.* wins|.* share the win)\b/;

/** A page at the start of a game, on a server of its own. */
async function start(t, words, options) {
  const { address, stop } = await serve(...words);
  const page = await watchedPage(t, browser, address, options);
  t.after(stop);
  await page.goto(address);
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForURL(/games/);
  return page;
}

/** Waits for the person's turn, or for the end. */
async function isOver(page) {
  await page.locator("main:not([data-busy], [aria-busy])").waitFor();
  return (await page.locator(".ending").count()) > 0;
}

const WAYS = {
  "by mouse": { pick: (page) => page.locator(".pick").last().click() },
  "by keyboard": {
    async pick(page) {
      await page.keyboard.press("ArrowRight");
      assert.ok(await page.evaluate(() => document.activeElement.matches(".pick")));
      await page.keyboard.press("Enter");
    },
  },
  "on a phone": {
    // Firefox has no touches to give.
    options: { viewport: PHONE, hasTouch: !IS_FIREFOX },
    async pick(page) {
      const pick = page.locator(".pick").first();
      assert.ok(await isOnScreen(pick));
      // The page ignores a quick second tap on a button, as the button under it has changed.
      if (!(await pick.evaluate((it) => it.matches(".place")))) await page.waitForTimeout(DOUBLE_TAP_MS);
      await (IS_FIREFOX ? pick.click() : pick.tap());
    },
  },
};

for (const [title, game] of Object.entries(GAMES)) {
  for (const [way, { pick, options }] of Object.entries(WAYS)) {
    for (const opponent of ["builtin:mcts-10", BOT]) {
      const player = title === "Tsuro" && opponent !== BOT ? "builtin:survivor" : opponent;
      test(`${title} is finished ${way}, against ${player}`, async (t) => {
        const page = await start(t, [...game, "--seed=1", "--move-time=20s", `--player=${player}`], options);
        const isAudited = way === "by mouse" && opponent === BOT;
        for (let picks = 0; !(await isOver(page)); picks++) {
          if (isAudited && [1, 3].includes(picks)) await audit(page);
          await step(page, () => pick(page));
        }
        assert.match(await page.locator("#news").innerText(), VERDICT);
        assert.equal(await page.locator(".fault").count(), 0);
        assert.equal((await page.locator(".review").count()) > 0, title !== "Tsuro");
        if (isAudited) await audit(page);
      });
    }
  }
}

test("a click plays its cell, a move can be typed, and a wrong one costs nothing", async (t) => {
  const page = await start(t, [program("hex"), "--player=builtin:first"]);
  const moves = () => page.locator(".told li > div").allInnerTexts();
  await step(page, () => page.getByRole("button", { name: "row 2 column 5" }).click());
  await isOver(page);
  await step(page, () => page.keyboard.type("2 5\n"));
  assert.match(await page.locator("#news.alarm").innerText(), /2 5 is not a move that you can make/);
  await page.getByLabel("Or type your move").fill("3,4");
  await step(page, () => page.keyboard.press("Enter"));
  await isOver(page);
  const expected = ["first: row 0, column 1", "You: row 3, column 4", "first: row 0, column 0", "You: row 2, column 5"];
  assert.deepEqual(await moves(), expected);
  await page.reload();
  assert.deepEqual(await moves(), expected);
});

test("one's own move shows while a slow bot thinks, and its answer comes by itself", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "tables-"));
  t.after(() => rm(folder, { recursive: true }));
  const signal = join(folder, "go");
  const page = await start(t, ["connect-four", "--move-time=5m", `--player=slow=mock-player awaits '${signal}'`]);
  await step(page, () => page.getByRole("button", { name: "column 3" }).click());
  assert.equal(await page.locator("#news").innerText(), "slow is thinking…");
  assert.deepEqual([await page.locator(".told li").count(), await page.locator(".pick").count()], [1, 0]);
  await writeFile(signal, "");
  await isOver(page);
  assert.match(await page.getByRole("status").textContent(), /^slow, column \d\. .*Choose a column/);
});

test("a first tile of Tsuro is laid in three steps, each of which can be taken back", async (t) => {
  const page = await start(t, ["tsuro"]);
  const choose = (name) => step(page, () => page.getByRole("button", { name }).first().click());
  await choose("square (4,0)");
  await choose("Back");
  await choose("square (0,4)");
  await choose(/at 90°/);
  await choose("port C");
  await isOver(page);
  assert.match(await page.locator(".told li").last().innerText(), /,90\] on \(0,4\); white to \(0,4\)C/);
});

test("the first page offers the board games with a ladder, and leads back to one", async (t) => {
  const { address, stop } = await serve();
  const page = await watchedPage(t, browser, address);
  t.after(stop);
  await page.goto(address);
  const card = page.getByRole("form", { name: "Connect Four" });
  await card.getByLabel("Opponent").selectOption("mcts-10");
  await card.getByLabel("Your seat").selectOption("Yellow");
  await card.getByRole("button", { name: "Play" }).click();
  await page.waitForURL(/games/);
  await isOver(page);
  await page.goto(address);
  await page.getByRole("link", { name: /^Connect Four: mcts-10, column/ }).click();
  await page.getByRole("button", { name: "column 0" }).waitFor();
});
