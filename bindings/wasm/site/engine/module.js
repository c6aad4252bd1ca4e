// Calls a module of bindings/wasm. `src/host.rs` is the other side.

/**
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
