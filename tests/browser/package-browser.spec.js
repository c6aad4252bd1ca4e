import { expect } from "@playwright/test";

import { NEEDS_TABLE, examples, test as base } from "./package-support.js";
import { startStaticHost } from "./static-host.js";

const test = base.extend({
  host: async ({ project }, use) => {
    const host = await startStaticHost({ "/my/app": project.folder });
    await use(host);
    await host.stop();
  },
});

const SCRIPT = 'import { Engine } from "quartobase";\nwindow.loading = Engine.load();\n';
const html = (script) => `<!doctype html><script type="module" src="${script}"></script>`;

/** The page's engine searches in a worker, and fetches each table only for a request that looks into it. */
async function expectWorking(page, url, host) {
  const worker = page.waitForEvent("worker");
  await page.goto(url);
  await worker;
  const ask = (op, ...given) =>
    page.evaluate(
      async ([op, given]) => (await window.loading)[op](...given).catch(({ code }) => ({ code })),
      [op, given],
    );
  const tables = () => host.sent.flatMap(({ path }) => /(classic|squares)-.*\.table$/.exec(path)?.[1] ?? []);
  expect(await ask("analyze", "6.c./.5.0/89../12d.:e")).toMatchObject({ value: "W3" });
  expect(await ask("analyze", "start")).toMatchObject({ value: "D" });
  expect(await ask("game", NEEDS_TABLE.classic)).toMatchObject({ rules: "classic" });
  expect(await ask("move", NEEDS_TABLE.classic, { agent: "greedy" })).toHaveProperty("move");
  expect(await ask("review", ":0 a1:0")).toEqual({ code: "illegal_move" });
  expect(tables()).toEqual([]);
  expect(await ask("analyze", `${NEEDS_TABLE.squares} # squares rules`)).toMatchObject({ rules: "squares" });
  await expect.poll(tables).toEqual(["squares"]);
}

test.describe("the npm package in a browser", { tag: "@package" }, () => {
  test("the manual's page needs no bundler", async ({ project, page, host }) => {
    project.write({ "plain.html": examples("html")[0] });
    await page.goto(`${host.url}/plain.html`);
    await expect(page.getByRole("status")).toHaveText("W3");
  });

  test("it loads from another origin", async ({ project, page, host }) => {
    const cdn = await startStaticHost({ "/quartobase": project.package }, { cors: true });
    project.write({ "cdn.html": html("cdn.js"), "cdn.js": SCRIPT.replace("quartobase", `${cdn.url}/browser.js`) });
    await expectWorking(page, `${host.url}/cdn.html`, cdn).finally(cdn.stop);
  });

  test("Vite builds it", async ({ project, page, host }) => {
    project.write({ "vite/index.html": html("./main.js"), "vite/main.js": SCRIPT });
    await project.run("vite", "build", "vite", "--base=./");
    await expectWorking(page, `${host.url}/vite/dist/`, host);
  });

  test("esbuild builds it as the manual says", async ({ project, page, host }) => {
    project.write({ "public/index.html": html("main.js"), "main.js": SCRIPT });
    // The tests have their own esbuild, which npx would not look for.
    await project.run("sh", "-ec", `exec 2>&1\n${examples("sh")[1].replace("npx ", "")}`);
    await expectWorking(page, `${host.url}/public/`, host);
  });
});
