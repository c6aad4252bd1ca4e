import { writeFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { NEEDS_TABLE, test as base } from "./package-support.js";
import { startStaticHost } from "./static-host.js";
import { withBrowser } from "./webdriver.js";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  other: ({}, use, { project }) => withBrowser(project.name, use),
});

const OPEN = ':is(.square, .slot)[aria-disabled="false"]';
const text = (other, selector) => other.evaluate((selector) => document.querySelector(selector)?.innerText, selector);
const expectText = (other, selector, pattern) => expect.poll(() => text(other, selector)).toMatch(pattern);

/** Takes the first open square or piece each time, until the game ends. */
async function playToTheEnd(other) {
  for (let banner = ""; ;) {
    const [last, isReady] = [banner, /^(Your turn|Quarto!|A draw)/];
    // A turn may repeat the last one's words, but not its address.
    const read = () =>
      other.evaluate(() => `${document.querySelector(".banner [role=status]")?.innerText} ${location}`);
    await expect.poll(async () => (banner = await read()) !== last && isReady.test(banner)).toBe(true);
    if (!banner.startsWith("Your turn")) return banner;
    await other.click(OPEN);
  }
}

test("the site plays a whole game, and then reviews one offline", async ({ other }) => {
  console.log(`Version ${other.version}`);
  const shoot = async (name) => writeFileSync(test.info().outputPath(`${name}.png`), await other.screenshot());
  // The browser's ordinary cache must not stand in for the service worker.
  const host = await startStaticHost(undefined, { caching: "no-store" });
  try {
    await other.goto(`${host.url}/?view=play&opponent=perfect`);
    await expectText(other, "main", /Ready to use offline/);
    await shoot("start");
    expect(await playToTheEnd(other)).toMatch(/^Quarto! .*engine/i);
    await shoot("end");
  } finally {
    await host.stop();
  }
  await other.goto(`${host.url}/?view=analyse&game=...5/b.../3..8/..f9:d+moves+c3:e+c2:2+d2:1+c1:c`);
  await expectText(other, "main", /blunder/i);
  await other.goto(`${host.url}/?view=analyse&game=6.c./.5.0/89../12d.:e`);
  await expectText(other, "main", /wins in 3/i);
  await shoot("analysis");
});

test("the npm package works from the page's origin, and from another", async ({ other, project }) => {
  project.write({ "index.html": "<!doctype html>" });
  const [host, cdn] = await Promise.all([0, 1].map(() => startStaticHost({ "": project.folder }, { cors: true })));
  try {
    await other.goto(`${host.url}/`);
    for (const { url, sent } of [host, cdn]) {
      const outcomes = await other.evaluate(
        async (address, opening) => {
          const engine = await (await import(address)).Engine.load();
          const endless = { agent: "chokerjoker", time_ms: 3_600_000, signal: AbortSignal.timeout(50) };
          const calls = [engine.move(":0 a1:1", endless), engine.analyze(opening), engine.analyze("zz")];
          return Promise.all(calls.map((call) => call.then(({ value }) => value).catch(({ name }) => name)));
        },
        `${url}/node_modules/quartobase/browser.js`,
        NEEDS_TABLE.classic,
      );
      expect(outcomes).toEqual(["TimeoutError", "D", "EngineError"]);
      await expect.poll(() => sent.filter(({ path }) => path.endsWith(".table"))).toHaveLength(1);
    }
  } finally {
    await Promise.all([host.stop(), cdn.stop()]);
  }
});
