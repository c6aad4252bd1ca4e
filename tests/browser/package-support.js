// The npm package as a user has it: installed from its tarball, in a project outside the checkout.

import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { test as base, expect } from "@playwright/test";

const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
/** The bundlers and the compiler. */
const TOOLS = fileURLToPath(new URL("node_modules/.bin", import.meta.url));

/** Their moves are in the large tables. */
export const NEEDS_TABLE = { classic: "8.../.3../..5./1..2:c", squares: "8.../.3../..5./1...:c" };

class Project {
  folder = mkdtempSync(join(tmpdir(), "quartobase user "));
  package = join(this.folder, "node_modules/quartobase");

  write(files) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      writeFileSync(join(this.folder, path), text);
    }
  }

  /** Resolves to its output once it has exited by itself, with no complaint. */
  async run(program, ...flags) {
    // Playwright asks for colours.
    const env = { ...process.env, FORCE_COLOR: undefined, PATH: TOOLS + delimiter + process.env.PATH };
    const run = promisify(execFile)(program, flags, { cwd: this.folder, env, timeout: 200_000 });
    const { stdout, stderr, code, signal } = await run.catch((failure) => failure);
    expect({ stderr, failure: code ?? signal }, stdout).toEqual({ stderr: "" });
    return stdout;
  }

  /** Calls a function in a Node.js of its own, with the package's exports and `input`. */
  async evaluate(work, input = null) {
    this.write({ "input.json": JSON.stringify(input) });
    const script = `import * as api from "quartobase";
      import { readFileSync } from "node:fs";
      console.log(JSON.stringify(await (${work})(api, JSON.parse(readFileSync("input.json")))));`;
    return JSON.parse(await this.run("node", "--input-type=module", "--eval", script));
  }
}

export const test = base.extend({
  project: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const project = new Project();
      project.write({ "package.json": '{ "type": "module" }' });
      const quietly = ["--offline", "--no-audit", "--no-fund", "--loglevel=error", "--cache=npm-cache"];
      await project.run("npm", "install", ...quietly, process.env.QUARTOBASE_TARBALL);
      await use(project);
      rmSync(project.folder, { recursive: true });
    },
    { scope: "worker" },
  ],
});

/** The blocks of docs/javascript.md in one language. */
export function examples(language) {
  const manual = readFileSync(join(CHECKOUT, "docs/javascript.md"), "utf8");
  return [...manual.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
}

/** It has the licences, and names no folder of the machine that built it. */
export function expectFitToPublish(folder, licences = ".") {
  const read = (...path) => readFileSync(join(folder, ...path));
  expect(read(licences, "LICENSE")).toEqual(readFileSync(join(CHECKOUT, "LICENSE")));
  expect(String(read(licences, "THIRD-PARTY-NOTICES.txt"))).toMatch(/serde_json.*Permission is hereby granted/s);
  const files = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  const folders = [CHECKOUT, join(homedir(), "/")];
  expect(files.filter((path) => folders.some((builders) => read(path).includes(builders)))).toEqual([]);
}
