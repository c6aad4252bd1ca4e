import { readFileSync } from "node:fs";

import { chromium, expect } from "@playwright/test";

import { readFolder } from "../../bindings/wasm/build/files.js";
import { writeSite } from "../../bindings/wasm/build/folder.js";
import { siteFiles } from "../../bindings/wasm/build/site.js";
import { ask, expectLargeTables, news, openLink, playFirstMove, test } from "./site-support.js";
import { startStaticHost } from "./static-host.js";

/** Writes the site with a number in its first module. */
function publish(folder, number) {
  const page = readFolder("src/page");
  page.set("main.js", Buffer.from(`window.edition = ${number};\n${page.get("main.js")}`));
  writeSite(folder, siteFiles({ module: readFileSync(process.env.QUARTOBASE_MODULE), notices: Buffer.of() }, page));
}

const READY = "Ready to use offline";

/** One visit, until the site says that it has kept everything. */
async function visit(page, url, query) {
  await openLink(page, url, query);
  await expectLargeTables(page, "classic");
  await expect.poll(() => news(page)).toBe(READY);
}

const edition = (page) => page.evaluate(() => window.edition);
const cacheNames = (page) => page.evaluate(() => caches.keys());
const board = (page) => page.getByRole("group", { name: "Board" });

/** What a browser does soon after each visit. Resolves to the state in which the new service worker ends. */
function lookForUpdate(page) {
  return page.evaluate(async () => {
    const { installing, active } = await (await navigator.serviceWorker.ready).update();
    const worker = installing ?? active;
    while (!["activated", "redundant"].includes(worker.state)) {
      await new Promise((resolve) => (worker.onstatechange = resolve));
    }
    return worker.state;
  });
}

/** Without this, the browser's ordinary cache could stand in for the service worker. */
async function goOffline(page, host) {
  await host.stop();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
}

test.describe("the site after one visit", { tag: "@site" }, () => {
  test("any link works offline, with the tables of the rules that were used", async ({ page, host }) => {
    await visit(page, host.url);
    await goOffline(page, host);
    await page.goto(`${host.url}/index.html?view=play#top`);
    await playFirstMove(page);
    await openLink(page, host.url, "view=analyse&game=6.c./.5.0/89../12d.:e");
    await expect(page.getByRole("main")).toContainText(/wins in 3/i);
    await expectLargeTables(page, "classic");
    expect((await ask(page, { op: "analyze", position: ".d../e.../8..7/c...", rules: "squares" })).value).toBe("L11");
  });

  test("what was damaged or evicted in the caches is fetched again", async ({ page, host }) => {
    await visit(page, host.url);
    await page.evaluate(async () => {
      for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        if (name.endsWith("tables")) await cache.put((await cache.keys())[0], new Response("damaged"));
        else await cache.delete((await cache.keys()).find(({ url }) => url.endsWith(".wasm")));
      }
    });
    await visit(page, host.url);
    await goOffline(page, host);
    await visit(page, host.url);
  });

  test("it does not say that it is ready while a file is not stored", async ({ page, host }) => {
    // The page runs without this file, and the service worker asks for it.
    const icon = (sent) => (host.alter = (path, bytes) => (path.endsWith("icon-512.png") ? sent(bytes) : bytes));
    const expectNotReady = async () => {
      const refused = new Promise((resolve) => icon(() => resolve()));
      await openLink(page, host.url);
      await refused;
      await expectLargeTables(page, "classic");
      expect(await news(page)).toBe("");
      icon((bytes) => bytes);
    };
    await expectNotReady();
    await expect.poll(() => page.evaluate(async () => !(await navigator.serviceWorker.getRegistration()))).toBe(true);
    await visit(page, host.url, "view=play");
    await expect(page.getByText(READY)).toBeVisible();

    await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
    await expectNotReady();
    await visit(page, host.url);
  });

  test("Chromium can install it", async ({ host, launchOptions }, { outputDir }) => {
    // Nothing can be installed from the private windows that the other tests use.
    const context = await chromium.launchPersistentContext(`${outputDir}/profile`, launchOptions);
    try {
      const page = await context.newPage();
      const session = await context.newCDPSession(page);
      const faults = async () => (await session.send("Page.getInstallabilityErrors")).installabilityErrors;
      await page.goto(`${host.url}/icon.svg`);
      expect(await faults()).not.toEqual([]);
      await visit(page, host.url);
      expect(await faults()).toEqual([]);
      expect((await session.send("Page.getAppManifest")).errors).toEqual([]);
    } finally {
      await context.close();
    }
  });

  test("a new version replaces the old one whole, and the game goes on", async ({ page, context }, { outputDir }) => {
    publish(outputDir, 1);
    const host = await startStaticHost({ "/quarto": outputDir });
    try {
      await visit(page, host.url, "view=play");
      await playFirstMove(page);
      const game = await board(page).ariaSnapshot();

      publish(outputDir, 2);
      host.alter = (path, bytes) => (path.endsWith(".css") ? bytes.subarray(0, 100) : bytes);
      expect(await lookForUpdate(page)).toBe("redundant");
      await visit(page, host.url, new URL(page.url()).search.slice(1));
      expect(await edition(page)).toBe(1);

      host.alter = (path, bytes) => bytes;
      publish(outputDir, 3);
      expect(await lookForUpdate(page)).toBe("activated");
      await expect.poll(() => news(page)).toContain("new version");
      await goOffline(page, host);
      const other = await context.newPage();
      await visit(other, host.url);
      expect([await edition(page), await edition(other)]).toEqual([1, 3]);

      // The page that is still open can start another worker of its own version.
      await expect.poll(() => cacheNames(page)).toHaveLength(3);
      for (const worker of page.workers()) await worker.evaluate(() => (self.TextDecoder = undefined));
      await expect(ask(page, { op: "info" })).rejects.toThrow();
      expect((await ask(page, { op: "info" })).name).toBe("quartobase");

      await page.reload();
      await expect.poll(() => board(page).ariaSnapshot()).toBe(game);
      expect(await edition(page)).toBe(3);
      await expect.poll(() => other.reload().then(() => cacheNames(other))).toHaveLength(2);
      expect(host.sent.filter(({ path }) => path.endsWith(".table"))).toHaveLength(1);
    } finally {
      await host.stop();
    }
  });

  test("copies under two paths keep their own caches, even if one is inside the other", async ({ page }, {
    outputDir,
  }) => {
    const folders = { "": `${outputDir}/outer`, "/inner": `${outputDir}/inner` };
    publish(folders[""], 0);
    publish(folders["/inner"], 1);
    const host = await startStaticHost(folders);
    try {
      for (const path of Object.keys(folders)) await visit(page, host.origin + path);
      await visit(page, host.origin);
      publish(folders[""], 2);
      await lookForUpdate(page);
      await expect.poll(() => page.reload().then(() => cacheNames(page))).toHaveLength(4);
      await goOffline(page, host);
      for (const [path, number] of [
        ["", 2],
        ["/inner", 1],
      ]) {
        await visit(page, host.origin + path);
        expect(await edition(page)).toBe(number);
      }
    } finally {
      await host.stop();
    }
  });

  test("over plain HTTP, where a browser keeps nothing, it still plays with checked tables", async ({ page, host }) => {
    await openLink(page, host.url.replace("127.0.0.1", "quarto.test"), "");
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await playFirstMove(page);
    await expectLargeTables(page, "classic");
    expect(await news(page)).toBe("");
  });
});
