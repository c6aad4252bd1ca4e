// Views say what they need from the server each time they are drawn. Whatever stops being needed is abandoned.

const REMEMBERED_ANSWERS = 300;

export class Requests {
  /** @type {Map<string, unknown>} */
  #answers = new Map();
  /** Under way, or failed. @type {Map<string, {controller: AbortController, failure?: Error}>} */
  #open = new Map();
  /** @type {Set<string>} */
  #needed = new Set();
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /**
   * The answer if it is known; otherwise the page is drawn again once it is.
   * @template T @param {string} key @param {(signal: AbortSignal) => Promise<T>} ask
   */
  answer(key, ask) {
    if (!this.#answers.has(key)) {
      this.run(key, async (signal) => {
        this.#answers.set(key, await ask(signal));
        if (this.#answers.size > REMEMBERED_ANSWERS) this.#answers.delete([...this.#answers.keys()][0]);
      });
    }
    return /** @type {T | undefined} */ (this.#answers.get(key));
  }

  /** Starts a task, unless it has been started. @param {string} key @param {(signal: AbortSignal) => Promise<void>} task */
  run(key, task) {
    this.#needed.add(key);
    if (this.#open.has(key)) return;
    /** @type {{controller: AbortController, failure?: Error}} */
    const entry = { controller: new AbortController() };
    this.#open.set(key, entry);
    task(entry.controller.signal)
      .catch((failure) => (entry.failure = failure))
      .then(() => {
        if (entry.controller.signal.aborted) return;
        if (!entry.failure) this.#open.delete(key);
        this.#redraw();
      });
  }

  /** Abandons what nobody has asked for since the last call. */
  sweep() {
    for (const key of this.#open.keys()) if (!this.#needed.has(key)) this.#abandon(key);
    this.#needed.clear();
  }

  get failure() {
    return [...this.#open.values()].find((entry) => entry.failure)?.failure;
  }

  retry() {
    for (const [key, entry] of this.#open) if (entry.failure) this.#abandon(key);
    this.#redraw();
  }

  /** @param {string} key */
  #abandon(key) {
    this.#open.get(key)?.controller.abort();
    this.#open.delete(key);
  }
}
