// A page that cannot start says why.

import { readFileSync, readdirSync } from "node:fs";

import { expect } from "@playwright/test";

import { test } from "./hosts.js";

const asText = async (route) => route.fulfill({ response: await route.fetch(), contentType: "text/plain" });

test("a file that is missing, broken or mistyped is named as the cause", { tag: "@both" }, async ({ page, server }) => {
  for (const [files, handler, cause] of [
    ["**/words.js", (route) => route.abort(), "one of its files did not arrive"],
    ["**/table.css", (route) => route.fulfill({ status: 404 }), "one of its files did not arrive"],
    ["**/words.js", (route) => route.fulfill({ contentType: "text/javascript", body: "}" }), "SyntaxError"],
    ["**/main.js", asText, "this server sends its scripts as text/plain"],
  ]) {
    await page.unrouteAll();
    await page.route(files, handler);
    await page.goto(`${server.url}/?opponent=friend`);
    await expect(page.locator("#app")).toContainText(cause);
  }
  await page.unrouteAll();
  await page.getByRole("link", { name: "Try again" }).click();
  await expect(page.getByRole("status")).toContainText("Player 1 to give");
});

test("a browser that is too old is told which versions work", async ({ page, server }) => {
  await page.addInitScript(() => delete Array.prototype.toSorted);
  await page.goto(server.url);
  await expect(page.locator("#app")).toContainText("needs Chrome 110, Firefox 115 or Safari 16.4");
});

test("the page uses nothing that is known to fail in those versions", () => {
  const folder = new URL("../../src/page/", import.meta.url);
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.(js|css)$/.test(name));
  const text = files.map((name) => readFileSync(new URL(name, folder), "utf8")).join("");
  expect(text).toContain("container-type");
  expect(text).not.toContain(":has(");
  for (const name of ["user-select", "mask"]) {
    expect(text.split(` -webkit-${name}:`).length, name).toBe(text.split(` ${name}:`).length);
  }
});
