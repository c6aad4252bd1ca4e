// Runs the engine. Each message has a request, after the module and any tables that this worker has not had yet.

import { instantiate } from "./module.js";

/** @type {Awaited<ReturnType<typeof instantiate>>} */
let call;

addEventListener("message", async ({ data: { module, tables, request } }) => {
  try {
    if (module) call = await instantiate(module);
    for (const table of tables) call("add_table", table);
    postMessage({ reply: call("reply", request) });
  } catch (error) {
    const isUnsupported = !globalThis.WebAssembly || error instanceof WebAssembly.CompileError;
    const cause = isUnsupported ? "needs a browser with WebAssembly SIMD" : "stopped unexpectedly";
    postMessage({ failure: `The engine ${cause} (${error}).` });
  }
});
