// One worker, and the requests that wait for it.
//
// A page cannot interrupt a worker without shared memory, which takes special headers. So a worker that is still busy
// with an abandoned request is ended, and the next request starts another.

import { unlessAborted } from "./abort.js";

/** @typedef {{module: ArrayBuffer, request: string, resolve(reply: any): void, reject(error: unknown): void}} Job */
/**
 * @typedef {object} Thread A worker of a browser, or of Node.js.
 * @property {(message: object) => void} postMessage
 * @property {() => unknown} terminate
 * @property {() => void} [ref] Keeps the process alive.
 * @property {() => void} [unref] Lets it exit.
 */
/** @typedef {(receive: (message: {reply?: string, failure?: string}) => void) => Thread} StartThread */

/** About what a new worker costs. Most abandoned requests end sooner by themselves. */
const GRACE_MS = 100;

export class Lane {
  #startThread;
  #tables;
  /** @type {Set<Job>} */
  #waiting = new Set();
  /** @type {Job | undefined} */
  #running;
  /** With the module and the tables that it has been given. @type {{thread: Thread, has: Set<ArrayBuffer>} | undefined} */
  #worker;
  /** @type {Error | undefined} */
  #closure;

  /** @param {StartThread} startThread @param {() => ArrayBuffer[]} tables Those that the worker should have by now. */
  constructor(startThread, tables) {
    this.#startThread = startThread;
    this.#tables = tables;
  }

  /** @param {ArrayBuffer} module @param {string} request @param {AbortSignal} [signal] @returns {Promise<any>} */
  ask(module, request, signal) {
    /** @type {Job} */
    let job;
    const enqueue = () =>
      new Promise((resolve, reject) => {
        if (this.#closure) throw this.#closure;
        this.#waiting.add((job = { module, request, resolve, reject }));
        if (!this.#running) this.#runNext();
      });
    return unlessAborted(signal, enqueue, () => {
      this.#waiting.delete(job);
      if (this.#running === job) setTimeout(() => this.#running === job && this.#fail(signal?.reason), GRACE_MS);
    });
  }

  /** Ends the worker, and rejects every request from now on. @param {Error} error */
  close(error) {
    this.#closure = error;
    for (const job of this.#waiting) job.reject(error);
    this.#waiting.clear();
    this.#fail(error);
  }

  #runNext() {
    const [job] = this.#waiting;
    this.#running = job;
    if (!job) return this.#worker?.thread.unref?.();
    this.#waiting.delete(job);
    try {
      const { thread, has } = (this.#worker ??= this.#startWorker());
      const isNew = (/** @type {ArrayBuffer} */ bytes) => !has.has(bytes) && has.add(bytes);
      const module = isNew(job.module) ? job.module : undefined;
      thread.ref?.();
      thread.postMessage({ module, tables: this.#tables().filter(isNew), request: job.request });
    } catch (cause) {
      // Later, so that a long queue does not nest its failures.
      const error = new Error(`The engine could not start (${cause}).`, { cause });
      queueMicrotask(() => this.#running === job && this.#fail(error));
    }
  }

  #startWorker() {
    const thread = this.#startThread(({ reply, failure }) => {
      if (this.#worker?.thread !== thread) return;
      if (!reply) return this.#fail(new Error(failure));
      this.#running?.resolve(JSON.parse(reply));
      this.#runNext();
    });
    return { thread, has: new Set() };
  }

  /** Ends the worker, whose memory can no longer be trusted or is still in use. @param {unknown} error */
  #fail(error) {
    this.#worker?.thread.terminate();
    this.#worker = undefined;
    this.#running?.reject(error);
    this.#runNext();
  }
}
