// How long the page takes to show its answer after Stop, on a phone's screen with the processor
// slowed four times. Usage: node bench/bench_page.mjs, after web/build.sh.

/* global document, MutationObserver, requestAnimationFrame */

import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { findChromium, linkTo } from "../tests/web/support.js";
import { serve, SITE } from "../web/serve.js";

const [SIDE, SLOWDOWN, STOPS, SEARCH_MS, TARGET_MS] = [123, 4, 7, 2000, 500];

/**
 * Runs in the page. The time ends once the answer and then the board have been drawn.
 * @returns {Promise<number>}
 */
function timeStop() {
  const card = /** @type {HTMLElement} */ (document.querySelector("#answer"));
  const began = performance.now();
  card.querySelector("#answer-progress button")?.dispatchEvent(new Event("click"));
  return new Promise((resolve) => {
    const afterFrame = () => setTimeout(() => resolve(performance.now() - began));
    new MutationObserver(
      () => card.dataset.kind === "solved" && requestAnimationFrame(afterFrame),
    ).observe(card, { attributes: true });
  });
}

const server = await serve(SITE, 0);
const browser = await chromium.launch({ executablePath: findChromium() });
const times = [];
try {
  const page = await browser.newPage({
    locale: "en",
    viewport: { width: 360, height: 640 },
    isMobile: true,
    serviceWorkers: "block",
  });
  await page.goto(server.url + linkTo({ size: `${SIDE}x${SIDE}`, fill: 1 }));
  await page.getByText("Best so far").first().waitFor();
  const tools = await page.context().newCDPSession(page);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  for (let stop = 0; stop < STOPS; stop++) {
    await page.waitForTimeout(SEARCH_MS);
    times.push(await page.evaluate(timeStop));
    assert.equal(await page.textContent("#answer-badge"), "Not proved fewest");
    await page.click("#search-on");
  }
} finally {
  await browser.close();
  server.close();
}

times.sort((a, b) => a - b);
console.log(`\n## The page, slowed ${SLOWDOWN} times\n`);
console.log("| Work | douse | Beside | Result | Target | |\n| --- | --- | --- | --- | --- | --- |");
for (const [name, ms] of Object.entries({ median: times[STOPS >> 1], slowest: times[STOPS - 1] })) {
  const verdict = ms <= TARGET_MS ? "met" : "**missed**";
  const work = `Stop on all-on ${SIDE}×${SIDE}, the ${name} of ${STOPS}`;
  console.log(`| ${work} | ${ms.toFixed(0)} ms | | | at most ${TARGET_MS} ms | ${verdict} |`);
}
