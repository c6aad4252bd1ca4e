// The static site's figures, in Chromium. tools/benchmark-site runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { chromium } from "@playwright/test";

import { BINARY } from "./hosts.js";
import config from "./playwright.config.js";
import { expectLargeTables, knownValues, openChecks, openLink, playFirstMove, sample } from "./site-support.js";
import { startStaticHost } from "./static-host.js";

const PAIRS = 5;
const SEED = Number(process.env.SEED ?? 1);
/** Random positions at each depth, and then rounds of changes to the slowest. */
const [POSITIONS, ROUNDS] = [300, 60];

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const slowestFirst = (rows) => rows.toSorted((a, b) => b.time - a.time);

async function withPage(options, work) {
  const [host, context] = [await startStaticHost(undefined, options), await browser.newContext()];
  await work(await context.newPage(), host).finally(() => Promise.all([context.close(), host.stop()]));
}

async function bytes() {
  for (const gzip of [true, false]) {
    await withPage({ gzip }, async (page, host) => {
      await openLink(page, host.url, "");
      await playFirstMove(page);
      await expectLargeTables(page, "classic");
      await expectLargeTables(page, "squares");
      await page.evaluate(() => navigator.serviceWorker.ready);
      const total = (pattern) => host.sent.reduce((sum, { path, bytes }) => sum + pattern.test(path) * bytes, 0);
      console.log(
        `${gzip ? "gzip" : "plain"}: ${total(/(?<!\.table)$/)} bytes without the large tables, of which the module is ` +
          `${total(/\.wasm$/)}; then ${total(/classic-/)} for classic, or ${total(/squares-/)} for squares`,
      );
    });
  }
}

/** Milliseconds for `eval`, less its start-up. */
function nativeSearch(rows) {
  const run = (rows) => {
    const [started, env] = [performance.now(), { ...process.env, QUARTOBASE_VECTORS: "avx2" }];
    const input = rows.map(({ position, value }) => `${position}\t${value}\n`).join("");
    assert.equal(
      execFileSync(BINARY, ["eval", "--no-tables", "--threads", "1"], { input, env, encoding: "utf8" }),
      input,
    );
    return performance.now() - started;
  };
  return run(rows) - run(rows.slice(0, 1));
}

async function search() {
  await withPage({}, async (page, host) => {
    await openChecks(page, host.url);
    const inBrowser = async (rows) => {
      const [values, time] = await page.evaluate(
        async (input) => {
          // As for `eval`, the memos start empty and the start-up is left out.
          const checks = await window.newChecks();
          checks("search", input.split("\n")[0]);
          const started = performance.now();
          return [checks("search", input), performance.now() - started];
        },
        rows.map(({ rules, position }) => `${rules} ${position}\n`).join(""),
      );
      assert.equal(values, rows.map(({ value }) => `${value}\n`).join(""));
      return time;
    };
    for (const depth of [7, 8, 9, 10]) {
      const [rows, pairs] = [knownValues(`benches/positions/speed-depth${depth}.tsv`, "classic"), []];
      while (pairs.length < PAIRS) pairs.push([await inBrowser(rows), nativeSearch(rows)]);
      const [wasm, native] = [0, 1].map((side) => (1000 * median(pairs.map((pair) => pair[side]))) / rows.length);
      const ratio = median(pairs.map(([wasm, native]) => wasm / native));
      console.log(`depth ${depth}: ${wasm.toFixed(1)} µs, AVX2 ${native.toFixed(1)} µs, ratio ${ratio.toFixed(2)}`);
    }
  });
}

/** From the page's request to its parsed reply. Positions that the engine refuses are left out. */
function timeAnalyses(page, positions) {
  return page.evaluate(async (positions) => {
    const rows = [];
    for (const position of positions) {
      const started = performance.now();
      const { error } = await window.link.ask({ op: "analyze", position });
      if (!error) rows.push({ position, time: performance.now() - started });
    }
    return rows;
  }, positions);
}

/** With two cells exchanged, or one piece replaced, where the piece in hand counts as a cell. */
function neighbour(position, random) {
  const cells = [...position];
  const any = (pattern) => {
    const places = [...cells.keys()].filter((place) => pattern.test(cells[place]));
    return places[random(places.length)];
  };
  const [piece, cell] = [any(/\w/), any(/[\w.]/)];
  if (random(2)) [cells[piece], cells[cell]] = [cells[cell], cells[piece]];
  else cells[piece] = random(16).toString(16);
  return cells.join("");
}

async function analysis() {
  let state = SEED;
  const random = (count) => (state = (state * 48271 + 1) % 2147483647) % count;
  await withPage({}, async (page, host) => {
    await openLink(page, host.url);
    await expectLargeTables(page, "classic");
    let all = [];
    for (let depth = 0; depth <= 16; depth++) {
      // A position with no piece in hand has other moves, so each counts both ways.
      const positions = sample("classic", depth, POSITIONS, SEED).flatMap((held) => [held, held.replace(/:.$/, "")]);
      const rows = slowestFirst(await timeAnalyses(page, [...new Set(positions)]));
      const [middle, worst] = [median(rows.map(({ time }) => time)), rows[0].time].map((time) => time.toFixed(1));
      console.log(`depth ${depth}: median ${middle} ms, slowest ${worst} ms, of ${rows.length}`);
      all.push(...rows);
    }
    for (let round = 0; round < ROUNDS; round++) {
      const parents = slowestFirst(all).slice(0, 10);
      const children = new Set(parents.flatMap(({ position }) => [...Array(5)].map(() => neighbour(position, random))));
      all.forEach(({ position }) => children.delete(position));
      all = all.concat(await timeAnalyses(page, [...children]));
    }
    const hardest = slowestFirst(all).slice(0, 5);
    console.log(`the slowest of all ${all.length}, with changes to the slowest: ${hardest[0].time.toFixed(1)} ms`);
    for (const { position, time } of hardest) {
      await openLink(page, host.url);
      await expectLargeTables(page, "classic");
      const [cold] = await timeAnalyses(page, [position]);
      console.log(`${position}: ${time.toFixed(1)} ms, and ${cold.time.toFixed(1)} ms as a new page's first`);
    }
  });
}

/** The main thread's tasks, from a trace of a first visit: a move against the perfect player, and then a review. */
async function tasks() {
  await withPage({}, async (page, host) => {
    await browser.startTracing(page, { categories: ["toplevel", "devtools.timeline"] });
    await openLink(page, host.url, "opponent=perfect&hints=1");
    await playFirstMove(page);
    await expectLargeTables(page, "classic");
    await openLink(page, host.url, "view=analyse&rules=squares&game=:5+b3:c+a1:0+d4:f+c2:9+a4:2+d1:7");
    await expectLargeTables(page, "squares");
    await page
      .getByText(/blunder/i)
      .first()
      .waitFor();
    const { traceEvents } = JSON.parse(await browser.stopTracing());
    const thread = ({ pid, tid }) => `${pid} ${tid}`;
    const main = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(thread));
    const run = traceEvents.filter((event) => main.has(thread(event)) && event.name.endsWith("RunTask") && event.dur);
    const longest = (field) => (Math.max(...run.map((task) => task[field] ?? 0)) / 1000).toFixed(1);
    console.log(`the longest of ${run.length} tasks: ${longest("dur")} ms, or ${longest("tdur")} ms of processor time`);
  });
}

const browser = await chromium.launch(config.use.launchOptions);
console.log(`Chromium ${browser.version()}`);
for (const [name, measure] of Object.entries({ bytes, search, analysis, tasks })) {
  if (process.argv.length > 2 && !process.argv.includes(name)) continue;
  console.log(`== ${name}`);
  await measure();
}
await browser.close();
