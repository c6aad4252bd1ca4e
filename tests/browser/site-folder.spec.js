import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { expect, test } from "@playwright/test";

import { writeSite } from "../../bindings/wasm/build/folder.js";
import { expectFitToPublish } from "./package-support.js";

const TOOL = fileURLToPath(new URL("../../tools/build-site", import.meta.url));

const listing = (folder) => readdirSync(folder, { recursive: true }).sort();
const files = (texts) => new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));

test.describe("tools/build-site", { tag: "@site" }, () => {
  test("it writes to a relative folder from anywhere, and refuses to replace a file of the user's", () => {
    const cwd = test.info().outputDir;
    const build = (...flags) => spawnSync(TOOL, flags, { cwd, encoding: "utf8" });
    mkdirSync(`${cwd}/blog`, { recursive: true });
    writeFileSync(`${cwd}/blog/index.html`, "mine");
    expect(build("blog")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("blog/index.html is not a file"),
    });
    expect(build("blog/index.html")).toMatchObject({ status: 1, stderr: expect.stringContaining("is not a folder") });
    expect(build()).toMatchObject({ status: 2, stderr: expect.stringContaining("usage") });
    expect(listing(cwd)).toEqual(["blog", "blog/index.html"]);
    expect(readFileSync(`${cwd}/blog/index.html`, "utf8")).toBe("mine");

    expect(build("blog/my games").status).toBe(0);
    expect(listing(`${cwd}/blog/my games`)).toEqual(expect.arrayContaining(["index.html", "service-worker.js"]));
    expectFitToPublish(`${cwd}/blog/my games`, "licences");
  });

  test("a new version removes only those files of the last that are as it wrote them", () => {
    const folder = test.info().outputDir;
    writeSite(folder, files({ "index.html": "1", "a/deep/old.js": "", "b/old.js": "", "b/edited.js": "" }));
    for (const path of ["CNAME", "b/edited.js"]) writeFileSync(`${folder}/${path}`, "mine");
    writeSite(folder, files({ "index.html": "2" }));
    expect(listing(folder)).toEqual([".quartobase-site", "CNAME", "b", "b/edited.js", "index.html"]);
    expect(readFileSync(`${folder}/index.html`, "utf8")).toBe("2");
    writeFileSync(`${folder}/index.html`, "edited");
    expect(() => writeSite(folder, files({ "index.html": "3" }))).toThrow(
      "index.html is not a file that build-site wrote",
    );
  });
});
