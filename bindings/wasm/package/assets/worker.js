// Runs the engine. Each message has a request, after the module and any tables that this worker has not had yet.
// It imports nothing, so that it still works where a bundler only copies it.

/**
 * `src/host.rs` of the module is the other side of this.
 * @param {ArrayBuffer} bytes
 * @returns {Promise<(name: string, input: string | ArrayBuffer) => string>} Calls an export, and returns its output.
 */
export async function instantiate(bytes) {
  let [input, output] = [new Uint8Array(), ""];
  /** Addresses are unsigned, and the buffer is replaced as it grows. @param {number} start @param {number} length */
  const range = (start, length) => new Uint8Array(exports.memory.buffer, start >>> 0, length);
  /** @type {Record<string, (start: number, length: number) => unknown>} */
  const host = {
    milliseconds: () => performance.now(),
    read_input: (start, length) => range(start, length).set(input),
    write_output: (start, length) => (output = new TextDecoder().decode(range(start, length))),
  };
  /** @type {Record<string, any>} */
  const exports = (await WebAssembly.instantiate(bytes, { host })).instance.exports;
  return (name, given) => {
    [input, output] = [typeof given === "string" ? new TextEncoder().encode(given) : new Uint8Array(given), ""];
    exports[name](input.length);
    return output;
  };
}

/** @type {Awaited<ReturnType<typeof instantiate>>} */
let call;

self.onmessage = async ({ data: { module, tables, request } }) => {
  try {
    if (module) call = await instantiate(module);
    for (const table of tables) call("add_table", table);
    self.postMessage({ reply: call("reply", request) });
  } catch (error) {
    const isUnsupported = !globalThis.WebAssembly || error instanceof WebAssembly.CompileError;
    const cause = isUnsupported ? "needs WebAssembly with SIMD" : "stopped unexpectedly";
    self.postMessage({ failure: `The engine ${cause} (${error}).` });
  }
};
