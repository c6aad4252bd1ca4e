// The static site from the inside: its link to the engine, and the module of checks.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { BINARY, test as base } from "./hosts.js";
import { startStaticHost } from "./static-host.js";

export const test = base.extend({
  /** A host for one test, which it may break. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const host = await startStaticHost();
    await use(host);
    await host.stop();
  },
});

/** Opens the page, and gives the test its `link`. */
export async function openLink(page, url, query = "view=rules") {
  await page.goto(`${url}/?${query}`);
  await page.evaluate(async () => {
    window.codeFolder = new URL(".", document.querySelector("script[type=module]").src);
    window.link = await import(new URL("link.js", window.codeFolder));
  });
}

export function ask(page, request) {
  return page.evaluate((request) => window.link.ask(request), request);
}

export function news(page) {
  return page.evaluate(() => window.link.news.text);
}

/** The deepest table that the engine has, once it has been asked for something under these rules. */
export async function deepestTable(page, rules) {
  await ask(page, { op: "game", position: "start", rules });
  const { tables } = await ask(page, { op: "info", rules });
  return Math.max(...tables.filter((table) => table.rules === rules).map((table) => table.depth));
}

export function expectLargeTables(page, rules) {
  return expect.poll(() => deepestTable(page, rules)).toBe({ classic: 7, squares: 6 }[rules]);
}

/** Gives the test `newChecks()`, which starts a fresh copy of bindings/wasm/tests/search_checks.rs. */
export async function openChecks(page, url) {
  await openLink(page, url);
  const folder = await page.evaluate(() => window.codeFolder.href);
  // Any document of the site's origin will do, but for the page, whose policy forbids WebAssembly.
  await page.goto(`${folder}package/assets/worker.js`);
  await page.evaluate(
    async (text) => {
      const { instantiate } = await import(location.href);
      const { buffer } = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
      window.newChecks = () => instantiate(buffer);
    },
    readFileSync(process.env.QUARTOBASE_CHECKS, "base64"),
  );
}

/** The replies of `quartobase engine`. */
export function nativeReplies(requests, env = {}) {
  const input = requests.map((request) => JSON.stringify(request)).join("\n");
  const options = { input, encoding: "utf8", maxBuffer: Infinity, env: { ...process.env, ...env } };
  return execFileSync(BINARY, ["engine"], options)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function sample(rules, depth, count, seed = 1) {
  const flags = ["--rules", rules, "--depth", depth, "--count", count, "--seed", seed, "--no-immediate-win"];
  return execFileSync(BINARY, ["sample", ...flags], { encoding: "utf8" })
    .trim()
    .split("\n");
}

/** The rows of a file of positions and their values, by its path from the top of the repository. */
export function knownValues(path, rules) {
  const lines = readFileSync(new URL(`../../${path}`, import.meta.url), "utf8").split("\n");
  const rows = lines.filter((line) => line && !line.startsWith("#")).map((line) => line.split("\t"));
  return rows.map(([position, value]) => ({ rules, position, value }));
}

export const KNOWN = [
  ...knownValues("tests/positions/classic.tsv", "classic"),
  ...knownValues("tests/positions/edge-cases.tsv", "classic"),
  ...knownValues("tests/positions/squares.tsv", "squares"),
];

/** Gives the first piece of a new game, and waits for the engine's answer. */
export async function playFirstMove(page) {
  await page.getByRole("group", { name: "Pieces to give" }).getByRole("button").first().click();
  await expect(page.getByRole("group", { name: "Board" }).getByRole("button", { name: /last move/ })).toBeVisible();
}
