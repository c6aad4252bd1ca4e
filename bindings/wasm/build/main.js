// The last step of tools/build-site: node main.js MODULE DIR

import { readFileSync } from "node:fs";

import { writeSite } from "./folder.js";
import { siteFiles } from "./release.js";

const [module, folder] = process.argv.slice(2);
try {
  writeSite(folder, siteFiles(readFileSync(module)));
  console.log(`The site is in ${folder}. Any static host can serve it, under any path.`);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
