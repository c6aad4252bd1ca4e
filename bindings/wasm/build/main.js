// The last step of tools/wasm-files: node main.js site|package MODULE DIR <NOTICES

import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";

import { writeFiles, writeSite } from "./folder.js";
import { packageFiles } from "./package.js";
import { siteFiles } from "./site.js";

const [kind, module, folder] = process.argv.slice(2);
try {
  const built = { module: readFileSync(module), notices: await buffer(process.stdin) };
  if (kind === "site") writeSite(folder, siteFiles(built));
  else writeFiles(folder, packageFiles(built));
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
