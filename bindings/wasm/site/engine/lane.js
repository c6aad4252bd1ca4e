// One worker, and the requests that wait for it.
//
// A page cannot interrupt a worker without shared memory, which takes special headers. So a worker that is still busy
// with an abandoned request is ended, and the next request starts another.

import { trusted } from "./addresses.js";

/** @typedef {{module: ArrayBuffer, request: string, resolve(reply: any): void, reject(error: unknown): void}} Job */

/** About what a new worker costs. Most abandoned requests end sooner by themselves. */
const GRACE_MS = 100;

export class Lane {
  #tables;
  /** @type {Set<Job>} */
  #waiting = new Set();
  /** @type {Job | undefined} */
  #running;
  /** With the module and the tables that it has been given. @type {{thread: Worker, has: Set<ArrayBuffer>} | undefined} */
  #worker;

  /** @param {() => ArrayBuffer[]} tables Those that the worker should have by now. */
  constructor(tables) {
    this.#tables = tables;
  }

  /** @param {ArrayBuffer} module @param {object} request @param {AbortSignal} signal @returns {Promise<any>} */
  ask(module, request, signal) {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const job = { module, request: JSON.stringify(request), resolve, reject };
      signal.addEventListener("abort", () => {
        reject(signal.reason);
        this.#waiting.delete(job);
        setTimeout(() => this.#running === job && this.#fail(signal.reason), GRACE_MS);
      });
      this.#waiting.add(job);
      if (!this.#running) this.#runNext();
    });
  }

  #runNext() {
    const [job] = this.#waiting;
    this.#running = job;
    if (!job) return;
    this.#waiting.delete(job);
    const { thread, has } = (this.#worker ??= { thread: this.#startThread(), has: new Set() });
    const isNew = (/** @type {ArrayBuffer} */ bytes) => !has.has(bytes) && has.add(bytes);
    const module = isNew(job.module) ? job.module : undefined;
    thread.postMessage({ module, tables: this.#tables().filter(isNew), request: job.request });
  }

  #startThread() {
    const thread = new Worker(trusted(new URL("worker.js", import.meta.url)), { type: "module" });
    thread.onmessage = ({ data: { reply, failure } }) => {
      if (failure) return this.#fail(new Error(failure));
      this.#running?.resolve(JSON.parse(reply));
      this.#runNext();
    };
    thread.onerror = (event) => {
      event.preventDefault();
      this.#fail(new Error("The engine could not start. Check your connection, or reload the page."));
    };
    return thread;
  }

  /** Ends the worker, whose memory can no longer be trusted or is still in use. @param {unknown} error */
  #fail(error) {
    const thread = this.#worker?.thread;
    if (thread) Object.assign(thread, { onmessage: null, onerror: null }).terminate();
    this.#worker = undefined;
    this.#running?.reject(error);
    this.#runNext();
  }
}
