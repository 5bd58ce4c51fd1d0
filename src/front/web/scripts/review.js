// Fills in the review of a finished game as the server works it out.

import { announce, mainOf, one } from "./page.js";

const PAUSE_MS = 200;

/** Only the review is replaced, so that the focus and whatever is being typed stay. */
export function followReview() {
  const shown = one(".analysis[data-pending]");
  if (!shown) return;
  setTimeout(async () => {
    const main = await fetch(location.pathname).then(mainOf, () => undefined);
    // A step may have replaced the page meanwhile.
    if (!shown.isConnected) return;
    const latest = main && one(".analysis", main);
    if (!latest) return one(".overall", shown)?.replaceChildren("The server no longer has this review.");
    shown.replaceWith(latest);
    if (latest.dataset.pending === undefined) announce(`${one("#announcer")?.textContent} ${one(".overall")?.textContent}`);
    followReview();
  }, PAUSE_MS);
}
