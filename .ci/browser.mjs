// Starts a browser and `pegboard serve`, for the browser tests and the screenshots.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { chromium, firefox } from "playwright-core";

export { default as axe } from "axe-core";

export const DESKTOP = { width: 1100, height: 800 };
export const PHONE = { width: 360, height: 700 };

/** Firefox cannot change its colours or its motion while it runs, so it starts dark and still. */
export const IS_FIREFOX = process.env.TEST_BROWSER === "firefox-esr";

export function launch() {
  const name = IS_FIREFOX ? "firefox-esr" : "chromium";
  const executablePath = execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
  if (!IS_FIREFOX) return chromium.launch({ executablePath, args: ["--disable-background-networking"] });
  const firefoxUserPrefs = { "layout.css.prefers-color-scheme.content-override": 0, "ui.prefersReducedMotion": 1 };
  return firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs });
}

/** `pegboard` must be on the path. @param {string[]} words */
export async function serve(...words) {
  const server = spawn("pegboard", ["serve", "--port", "0", ...words], { stdio: ["ignore", "pipe", "ignore"] });
  const stop = () => {
    process.off("exit", stop);
    server.kill();
  };
  process.on("exit", stop);
  const [address] = await once(createInterface(server.stdout), "line");
  return { address: String(address), stop };
}

/** Runs `pegboard`, and returns what it prints. @param {string[]} words */
export function pegboard(...words) {
  return execFileSync("pegboard", words, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

/**
 * Does something that sends a step of a game, and waits for the server's answer to be shown.
 * @param {import("playwright-core").Page} page
 * @param {() => Promise<unknown>} action
 */
export async function step(page, action) {
  const turn = await page.locator("[name=turn]").inputValue();
  await action();
  await page.locator(`[name=turn]:not([value="${turn}"])`).waitFor({ state: "attached" });
}

/** @param {import("playwright-core").Page} page @param {string} keys */
export const enter = (page, keys) => step(page, () => page.keyboard.type(`${keys}\n`));

/**
 * @param {import("playwright-core").Page} page
 * @param {string} address
 * @param {string} title
 * @param {"I guess" | "The computer guesses"} role
 * @param {Record<string, string>} rules
 */
export async function begin(page, address, title, role, rules = {}) {
  // The first page would bring back the rules of this tab's last game.
  if (page.url().startsWith(address)) await page.evaluate(() => sessionStorage.clear());
  await page.goto(address);
  const card = page.getByRole("form", { name: title });
  await card.getByText("Rules").click();
  for (const [name, value] of Object.entries(rules)) await card.locator(`[name=${name}]`).selectOption(value);
  await card.getByRole("button", { name: role }).click();
  await page.waitForURL(/games/);
}

/** Asks for a hint and returns its first guess. @param {import("playwright-core").Page} page */
export async function hint(page) {
  await step(page, () => page.keyboard.press("?"));
  return (await page.locator("#news button").first().getAttribute("data-fill")) ?? "";
}
