// Makes the pictures in docs/images. Run it from the top folder, with `pegboard` on the path:
//   npm ci --prefix .ci && node .ci/screenshots.mjs

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { PHONE, begin, enter, hint, launch, pegboard, serve, step } from "./browser.mjs";

const [browser, server, folder] = [await launch(), await serve(), mkdtempSync(join(tmpdir(), "screenshots-"))];
const to = (/** @type {string} */ name) => ({ path: `docs/images/${name}.png` });

async function games() {
  const page = await browser.newPage({ viewport: { ...PHONE, width: 380, height: 740 } });
  await begin(page, server.address, "Mastermind", "I guess");
  for (const guess of ["1122", "3345"]) await enter(page, guess);
  await page.keyboard.type((await hint(page)).slice(0, 2));
  await page.screenshot(to("mastermind"));

  await page.emulateMedia({ colorScheme: "dark" });
  await begin(page, server.address, "Wordle", "I guess");
  for (const guess of ["crane", "moist"]) await enter(page, guess);
  await page.keyboard.type((await hint(page)).slice(0, 3));
  await page.screenshot(to("wordle"));
}

async function board() {
  const othello = await serve("program:python3 examples/games/othello.py", "--seed=1");
  const page = await browser.newPage({ viewport: { width: 1000, height: 700 } });
  await page.goto(othello.address);
  await page.getByRole("button", { name: "Play" }).click();
  for (let move = 0; move < 6; move++) await step(page, () => page.locator(".pick").nth(1).click());
  await page.locator(".pick").first().waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot(to("othello"));
  othello.stop();
}

/** @param {string} game @param {string} deals @param {string[]} strategies */
async function report(game, deals, strategies) {
  const [journal, html] = [join(folder, game), join(folder, `${game}.html`)];
  const players = strategies.map((name) => `--player=builtin:${name}`);
  pegboard("match", game, "--seed=3", `--games=${deals}`, `--journal=${journal}`, ...players);
  pegboard("report", journal, "--html", html);
  const page = await browser.newPage({ viewport: { width: 1100, height: 770 } });
  await page.goto(pathToFileURL(html).href);
  return page;
}

/** The last screen of a game, with its 256-colour codes turned into styles. */
async function terminal() {
  const env = { ...process.env, CLICOLOR_FORCE: "1", NO_COLOR: "" };
  const words = ["play", "mastermind", "--secret", "3632"];
  const output = execFileSync("pegboard", words, { input: "1122\n1344\n3526\n1462\n3632\n", encoding: "utf8", env });
  const rgb = (/** @type {string} */ code) =>
    [36, 6, 1].map((place) => Math.floor((Number(code) - 16) / place) % 6).map((it) => it && 55 + 40 * it);
  const styled = (output.split("\x1b[2J").at(-1) ?? "")
    .replaceAll("\x1b", "§")
    .replace(/§\[38;5;(\d+)m§\[48;5;(\d+)m/g, (_, ink, fill) => `<span style="color:rgb(${rgb(ink)});background:rgb(${rgb(fill)})">`)
    .replaceAll("§[1m", "<b>")
    .replaceAll("§[0m", "</span></b>");
  const page = await browser.newPage();
  await page.setContent(`<pre style="width:80ch;padding:1em;background:#161719;color:#ddd;font:16px/1.3 monospace">${styled}</pre>`);
  await page.locator("pre").screenshot(to("terminal"));
}

await games();
await board();
await terminal();
await (await report("wordle", "300", ["entropy", "random-consistent", "first-consistent"])).screenshot(to("report"));
await (await report("scrabble", "1", ["top-score", "no-jqxz"])).locator("#viewer").screenshot(to("scrabble"));
await (await report("tsuro", "1", ["survivor", "second-s", "third-s"])).locator("#viewer").screenshot(to("tsuro"));
await browser.close();
server.stop();
rmSync(folder, { recursive: true });
