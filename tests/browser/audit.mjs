import assert from "node:assert/strict";

import { DESKTOP, PHONE, axe } from "../../.ci/browser.mjs";

/** Checks the page as it stands: light on a desktop, and dark on a phone. */
export async function audit(page) {
  await page.evaluate(axe.source);
  for (const [viewport, colorScheme] of [[PHONE, "dark"], [DESKTOP, "light"]]) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    const { violations, passes } = await page.evaluate(() => window.axe.run({ preload: false }));
    assert.deepEqual(violations.map((it) => `${it.id}: ${it.nodes[0].html} ${it.nodes[0].failureSummary}`), []);
    assert.ok(passes.some((it) => it.id === "color-contrast"));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it scrolls sideways");
  }
}

/** A page that fails its test on a script error, or on a request to anywhere but `home`. */
export async function watchedPage(test, browser, home, options = {}) {
  const [page, problems] = [await browser.newPage({ viewport: DESKTOP, ...options }), []];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.url().startsWith(home) || problems.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  return page;
}

/** Whether all of something is in the window, and nothing covers its middle. */
export const isOnScreen = (locator) =>
  locator.evaluate((it) => {
    const { left, top, right, bottom } = it.getBoundingClientRect();
    const uppermost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return left >= -1 && top >= -1 && right <= innerWidth + 1 && bottom <= innerHeight + 1 && it.contains(uppermost);
  });
