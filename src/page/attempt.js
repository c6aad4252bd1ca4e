// One try at something that needs the engine, and how long it has kept the player waiting.

const SLOW_MS = 500;
/** Well past the time that the engine may think about a move. */
const STALLED_MS = 6000;

export class Attempt {
  isSlow = false;
  isStalled = false;
  /** @type {Error | null} */
  failure = null;
  #controller = new AbortController();
  signal = this.#controller.signal;
  #timers;

  /** @param {() => void} redraw @param {boolean} isQuiet Nobody waits for it, so it is never spoken of. */
  constructor(redraw, isQuiet = false) {
    this.isQuiet = isQuiet;
    const mark = (/** @type {"isSlow" | "isStalled"} */ name) => () => {
      this[name] = true;
      redraw();
    };
    this.#timers = [setTimeout(mark("isSlow"), SLOW_MS), setTimeout(mark("isStalled"), STALLED_MS)];
  }

  /** Never rejects: what goes wrong becomes `failure`. @param {(signal: AbortSignal) => unknown} task */
  async run(task) {
    try {
      await task(this.signal);
    } catch (error) {
      this.failure = /** @type {Error} */ (error);
    }
    this.#stopClock();
  }

  abandon() {
    this.#controller.abort();
    this.#stopClock();
  }

  #stopClock() {
    this.#timers.forEach(clearTimeout);
    this.isSlow = this.isStalled = false;
  }
}
