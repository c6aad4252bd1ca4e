import { expect } from "@playwright/test";

import {
  KNOWN,
  ask,
  deepestTable,
  expectLargeTables,
  nativeReplies,
  news,
  openChecks,
  openLink,
  playFirstMove,
  sample,
  test,
} from "./site-support.js";
import { startStaticHost } from "./static-host.js";

/** It takes all of its clock. */
const LONG_SEARCH = {
  op: "move",
  position: "8.../.3../..../....:c",
  agent: "chokerjoker",
  time_ms: 10_000,
  rules: "squares",
};
/** Their moves are in the large tables, and not in the small ones. */
const NEED_TABLES = [
  { op: "analyze", rules: "classic", position: sample("classic", 6, 1)[0] },
  { op: "analyze", rules: "squares", position: sample("squares", 5, 1)[0] },
];

const isTable = (path) => path.endsWith(".table");
const isModule = (path) => path.endsWith(".wasm");
const damaged = (bytes) => Buffer.from(bytes).fill(0, 100_000, 100_001).fill(1, 100_001, 100_003);
const never = () => new Promise(() => {});

test.describe("the engine in the browser", { tag: "@site" }, () => {
  // Storing the site for use offline takes longer than most of these tests, and has tests of its own.
  test.use({ serviceWorkers: "block" });

  // The package's tests check them all, with the same module.
  test("a tenth of the known values are right", async ({ page, server }) => {
    const known = KNOWN.filter((row, number) => number % 10 === 0);
    await openLink(page, server.url);
    await expectLargeTables(page, "classic");
    await expectLargeTables(page, "squares");
    const found = await page.evaluate(async (known) => {
      const analyze = ({ rules, position }) => window.link.ask({ op: "analyze", rules, position });
      return Promise.all(known.map(async (row) => ({ ...row, value: (await analyze(row)).value })));
    }, known);
    expect(known.length).toBeGreaterThan(200);
    expect(found).toEqual(known);
  });

  test("each simd128 operation is the portable one's, and so is each analysis", async ({ page, server }) => {
    await openChecks(page, server.url);
    const { count, differing } = await page.evaluate(async () => {
      const checks = await window.newChecks();
      const [simd, portable] = ["simd128", "portable"].map((name) => checks("operations", name).split("\n"));
      return { count: simd.length, differing: simd.filter((line, number) => line !== portable[number]).slice(0, 5) };
    });
    expect(count).toBeGreaterThan(10_000);
    expect(differing).toEqual([]);

    await openLink(page, server.url);
    const requests = ["classic", "squares"].flatMap((rules) =>
      [7, 8, 9, 10, 11, 12].flatMap((depth) =>
        sample(rules, depth, 3).map((position) => ({ op: "analyze", rules, position })),
      ),
    );
    const replies = await page.evaluate((all) => Promise.all(all.map((one) => window.link.ask(one))), requests);
    expect(replies).toEqual(nativeReplies(requests, { QUARTOBASE_VECTORS: "portable" }));
  });

  test("replies and refusals are those of the program", async ({ page, server }) => {
    const position = ".9.b/1..8/..d0/3.f4:6";
    const agents = ["random", "greedy", "level:1", "level:5", "chokerjoker", "perfect", "minimax:7", "exec:true"];
    const requests = [
      { op: "info" },
      { op: "dance" },
      {},
      { op: "analyze", position, id: { é: [1] }, Rules: "squares" },
      { op: "analyze", position, rules: "chess" },
      { op: "game", position: ":0 a1:2 b1:4 a2:6 b2", rules: "squares" },
      { op: "game", position: ":0 a1:0" },
      { op: "game", position: "ö".repeat(33_000), id: 1 },
      { op: "prove", position },
      { op: "review", position: `${position} moves a1:2` },
      ...[1, 2, 7].map((placements) => ({ op: "puzzle", placements, seed: 2 ** 40 })),
      ...agents.map((agent) => ({ op: "move", position, agent, seed: 5 })),
      ...[10_000, 4e6, -1, "1"].map((time_ms) => ({ op: "move", position, time_ms, id: "x", extra: 1 })),
    ];
    await openLink(page, server.url);
    await expectLargeTables(page, "classic");
    await expectLargeTables(page, "squares");
    const replies = await page.evaluate((all) => Promise.all(all.map((one) => window.link.ask(one))), requests);
    expect(replies).toEqual(nativeReplies(requests));
  });

  test("a search holds up no move, and once abandoned holds up no other search", async ({ page, server }) => {
    await openLink(page, server.url);
    await expectLargeTables(page, "squares");
    const replaced = page.waitForEvent("worker");
    const events = await page.evaluate(async (long) => {
      const [events, controller] = [[], new AbortController()];
      const note = (name, reply) =>
        reply.then(
          () => events.push(name),
          ({ name: cause }) => events.push(`${name}: ${cause}`),
        );
      note("running", window.link.ask(long, controller.signal));
      note("waiting", window.link.ask(long, controller.signal));
      const next = note("next", window.link.ask({ op: "analyze", position: "start" }));
      await note("game", window.link.ask({ op: "game", position: ":0" }));
      controller.abort();
      await next;
      return events;
    }, LONG_SEARCH);
    expect(events).toEqual(["game", "running: AbortError", "waiting: AbortError", "next"]);
    await replaced;
    expect(await deepestTable(page, "squares")).toBe(6);
  });

  test("the first move takes under 1.5 MB, and does not wait for the large tables", async ({ page }) => {
    const host = await startStaticHost(undefined, { gzip: true });
    host.alter = (path, bytes) => (isTable(path) ? never() : bytes);
    try {
      await page.goto(`${host.url}/`);
      await playFirstMove(page);
      expect(host.sent.filter(({ path }) => isModule(path))).toHaveLength(1);
      expect(host.sent.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(1_500_000);
    } finally {
      await host.stop();
    }
  });

  for (const rules of ["classic", "squares"]) {
    test(`a game under the ${rules} rules fetches their table alone, and once`, async ({ page, host }) => {
      for (let visit = 0; visit < 2; visit++) {
        await openLink(page, host.url, `rules=${rules}`);
        await expectLargeTables(page, rules);
      }
      const tables = host.sent.map(({ path }) => path).filter(isTable);
      expect(tables).toEqual([expect.stringContaining(`/${rules}-`)]);
    });
  }

  test("answers are exact while the tables are on their way, even the perfect player's out of time", async ({
    page,
    host,
  }) => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    host.alter = (path, bytes) => (isTable(path) ? released.then(() => bytes) : bytes);
    await openLink(page, host.url, "view=play");
    const expected = nativeReplies(NEED_TABLES);
    expect(await ask(page, NEED_TABLES[1])).toEqual(expected[1]);
    const { move, value } = await ask(page, { ...NEED_TABLES[0], op: "move", time_ms: 0 });
    expect(value).toBe(expected[0].value);
    expect(expected[0].moves.find((valued) => valued.move === move).value).toBe(value);
    expect(await news(page)).toContain("Loading the opening tables");
    await expect(page.getByText("Loading the opening tables")).toBeVisible();

    // A search that is under way starts again with the tables, in a new worker. These workers never end theirs.
    const withhold = () => {
      const post = self.postMessage;
      self.withheld = new Promise((resolve) => {
        self.postMessage = (message) => (message.reply.startsWith('{"move"') ? resolve() : post(message));
      });
    };
    for (const worker of page.workers()) await worker.evaluate(withhold);
    const moved = ask(page, { ...NEED_TABLES[1], op: "move" });
    await Promise.any(page.workers().map((worker) => worker.evaluate(() => self.withheld)));
    release();
    expect((await moved).value).toBe(expected[1].value);
    await expect.poll(() => news(page)).toBe("");
  });

  for (const [fault, spoil] of Object.entries({ missing: () => null, damaged })) {
    test(`a table that is ${fault} is never used, and is fetched again`, async ({ page, host }) => {
      host.alter = (path, bytes) => (isTable(path) ? spoil(bytes) : bytes);
      await openLink(page, host.url);
      expect(await ask(page, NEED_TABLES[0])).toEqual(nativeReplies([NEED_TABLES[0]])[0]);
      await expect.poll(() => news(page)).toContain("No tables");
      expect(await deepestTable(page, "classic")).toBe(6);
      host.alter = (path, bytes) => bytes;
      await expectLargeTables(page, "classic");
      await expect.poll(() => news(page)).toBe("");
    });

    test(`a module that is ${fault} is named, and the next try works`, async ({ page, host }) => {
      host.alter = (path, bytes) => (isModule(path) ? spoil(bytes) : bytes);
      await page.goto(`${host.url}/`);
      await expect(page.getByRole("alert")).toContainText("The engine could not be downloaded");
      host.alter = (path, bytes) => bytes;
      await page.getByRole("button", { name: "Try again" }).click();
      await playFirstMove(page);
    });
  }

  test("a download that stalls starts afresh once everyone has given up on it", async ({ page, host }) => {
    let stall;
    const stalled = new Promise((resolve) => (stall = resolve));
    // Without the rest of the page, only the test is waiting.
    host.alter = (path, bytes) =>
      isModule(path) ? never(stall()) : path.endsWith("/main.js") ? Buffer.from(";") : bytes;
    await openLink(page, host.url);
    await page.evaluate(
      () => void window.link.ask({ op: "info" }, (window.first = new AbortController()).signal).catch(() => {}),
    );
    await stalled;
    host.alter = (path, bytes) => bytes;
    await page.evaluate(() => window.first.abort());
    expect((await ask(page, { op: "info" })).name).toBe("quartobase");
  });

  test("a worker that cannot start, or crashes, says so and works on the next try", async ({ page, host }) => {
    const requests = [
      { op: "game", position: ":0" },
      { op: "analyze", position: ":0" },
    ];
    host.alter = (path, bytes) => (path.endsWith("/worker.js") ? null : bytes);
    await openLink(page, host.url);
    for (const request of requests) await expect(ask(page, request)).rejects.toThrow("The engine could not start");
    host.alter = (path, bytes) => bytes;
    await expectLargeTables(page, "classic");

    await expect.poll(() => page.workers().length).toBe(2);
    // The module calls this with its reply, so it fails in the middle of a call.
    for (const worker of page.workers()) await worker.evaluate(() => (self.TextDecoder = undefined));
    for (const request of requests) {
      await expect(ask(page, request)).rejects.toThrow("The engine stopped unexpectedly");
      expect(await ask(page, request)).toEqual(nativeReplies([request])[0]);
    }
  });

  test("the policy lets no script in", async ({ page, server }) => {
    await page.goto(`${server.url}/`);
    const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
    expect(policy).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(policy).not.toContain("unsafe");
    await expect(page.evaluate(() => (document.body.innerHTML = "<p>"))).rejects.toThrow("TrustedHTML");
    await expect(page.evaluate(() => new Worker("/elsewhere.js"))).rejects.toThrow("TrustedScriptURL");
  });
});
