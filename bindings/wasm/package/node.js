// The package in Node.js.

import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";

import { newHost } from "./dispatcher.js";
import { engineOn } from "./engine.js";

export { EngineError } from "./engine.js";

export const Engine = engineOn(newHost(startThread, read));

/** @type {import("./download.js").Read} */
async function read({ url, integrity }) {
  const bytes = await readFile(url);
  if (integrity !== `sha256-${createHash("sha256").update(bytes).digest("base64")}`) {
    throw new Error(`${fileURLToPath(url)} is damaged; install quartobase again`);
  }
  return new Uint8Array(bytes).buffer;
}

/** @type {import("./lane.js").StartThread} */
function startThread(receive) {
  // The program's own flags are not for this worker, and some, such as --input-type, would stop it.
  return new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] })
    .on("message", receive)
    .on("error", (error) => receive({ failure: `The engine could not start (${error}).` }));
}
