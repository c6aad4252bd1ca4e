// A table that is too large to wait for. Without it the engine is slower, and as exact.

import { Download } from "./download.js";

/** The pause after a failed download. It doubles each time, so that a damaged file is not fetched for every move. */
const FIRST_PAUSE_MS = 1000;

export class LargeTable extends Download {
  #announce = () => {};
  /** Resolves once there are `bytes`, which may be never. @type {Promise<void>} */
  arrival = new Promise((resolve) => (this.#announce = resolve));
  #nextTry = 0;
  #pause = FIRST_PAUSE_MS;

  /** @param {typeof import("./files.js").TABLES[number]} file @param {import("./download.js").Read} read */
  constructor(file, read) {
    super(file, read);
    this.rules = file.rules;
    this.depth = file.depth;
  }

  /** Does nothing if it is here, is on its way, or has only just failed. */
  async fetch() {
    if (performance.now() < this.#nextTry) return;
    this.#nextTry = Infinity;
    try {
      await this.get();
      this.#announce();
    } catch {
      this.#nextTry = performance.now() + this.#pause;
      this.#pause *= 2;
    }
  }
}
