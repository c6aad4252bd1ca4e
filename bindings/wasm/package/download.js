// A file that is read once, however many wait for it.

import { unlessAborted } from "./abort.js";

/** @import {File} from "./files.js" */
/**
 * @typedef {(file: File, options: {signal: AbortSignal, isRetry: boolean}) => Promise<ArrayBuffer>} Read
 * Rejects unless the bytes have the file's checksum.
 */

export class Download {
  #file;
  #read;
  /** @type {{bytes: Promise<ArrayBuffer>, controller: AbortController, waiting: number} | undefined} */
  #attempt;
  /** @type {ArrayBuffer | undefined} */
  bytes;

  /** @param {File} file @param {Read} read */
  constructor(file, read) {
    this.#file = file;
    this.#read = read;
  }

  /**
   * The call after a failure tries again. So does the call after everyone has given up, since the link may have stalled.
   * @param {AbortSignal} [signal] @returns {Promise<ArrayBuffer>}
   */
  async get(signal) {
    signal?.throwIfAborted();
    if (this.bytes) return this.bytes;
    const attempt = this.#attempt?.controller.signal.aborted === false ? this.#attempt : this.#start();
    attempt.waiting += 1;
    const giveUp = () => --attempt.waiting === 0 && attempt.controller.abort();
    return (this.bytes = await unlessAborted(signal, () => attempt.bytes, giveUp));
  }

  #start() {
    const controller = new AbortController();
    const bytes = this.#read(this.#file, { signal: controller.signal, isRetry: Boolean(this.#attempt) });
    bytes.catch(() => controller.abort());
    return (this.#attempt = { bytes, controller, waiting: 0 });
  }
}
