// Runs the browser's worker in Node.js, whose port has the same `onmessage` and `postMessage` as a browser's `self`.

import { parentPort } from "node:worker_threads";

Object.assign(globalThis, { self: parentPort });
await import("./assets/worker.js");
