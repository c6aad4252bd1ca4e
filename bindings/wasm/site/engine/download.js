// A file that is fetched once, and checked.

import { SITE } from "./addresses.js";

export class Download {
  #file;
  #failure;
  /** @type {{bytes: Promise<ArrayBuffer>, controller: AbortController, waiting: number} | undefined} */
  #attempt;
  #hasTried = false;
  /** @type {ArrayBuffer | undefined} */
  #bytes;

  /** @param {import("./release.js").File} file @param {string} [failure] The message of a failed attempt. */
  constructor(file, failure) {
    this.#file = file;
    this.#failure = failure;
  }

  /**
   * The call after a failure tries again. So does the call after everyone has given up, since the link may have stalled.
   * @param {AbortSignal} [signal] @returns {Promise<ArrayBuffer>}
   */
  async get(signal) {
    signal?.throwIfAborted();
    if (this.#bytes) return this.#bytes;
    if (!this.#attempt || this.#attempt.controller.signal.aborted) {
      const controller = new AbortController();
      this.#attempt = { bytes: this.#fetch(controller), controller, waiting: 0 };
    }
    const attempt = this.#attempt;
    attempt.waiting += 1;
    return new Promise((resolve, reject) => {
      attempt.bytes.then(resolve, reject);
      signal?.addEventListener("abort", () => {
        reject(signal.reason);
        if (--attempt.waiting === 0) attempt.controller.abort();
      });
    });
  }

  /** @param {AbortController} controller */
  async #fetch(controller) {
    // The browser's own cache may hold a damaged copy.
    const cache = this.#hasTried ? "reload" : "default";
    this.#hasTried = true;
    try {
      const { path, integrity } = this.#file;
      const response = await fetch(new URL(path, SITE), { integrity, cache, signal: controller.signal });
      return (this.#bytes = await response.arrayBuffer());
    } catch (cause) {
      controller.abort();
      throw new Error(this.#failure, { cause });
    }
  }
}
