// Views say what they need from the engine each time they are drawn. Whatever stops being needed is abandoned.

import { Attempt } from "./attempt.js";

const REMEMBERED_ANSWERS = 500;

/** @template T @typedef {{key: string, ask: (signal?: AbortSignal) => Promise<T>, isQuiet?: boolean}} Question */

export class Requests {
  /** @type {Map<string, unknown>} */
  #answers = new Map();
  /** Under way, or failed. @type {Map<string, Attempt>} */
  #open = new Map();
  /** @type {Set<string>} */
  #needed = new Set();
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  get attempts() {
    return [...this.#open.values()].filter(({ isQuiet }) => !isQuiet);
  }

  /** The answer if it is known; otherwise the page is drawn again once it is. @template T @param {Question<T>} question */
  answer(question) {
    if (!this.#answers.has(question.key)) this.run(question.key, (signal) => this.fetch(question, signal), question);
    return /** @type {T | undefined} */ (this.#answers.get(question.key));
  }

  /** The answer, for those who can wait. @template T @param {Question<T>} question @param {AbortSignal} [signal] */
  async fetch({ key, ask }, signal) {
    const answer = /** @type {T} */ (this.#answers.get(key) ?? (await ask(signal)));
    this.remember(key, answer);
    signal?.throwIfAborted();
    return answer;
  }

  /** @param {string} key @param {unknown} answer */
  remember(key, answer) {
    this.#answers.set(key, answer);
    if (this.#answers.size > REMEMBERED_ANSWERS) this.#answers.delete([...this.#answers.keys()][0]);
  }

  /** Starts a task, unless it has been started. @param {string} key @param {(signal: AbortSignal) => unknown} task @param {{isQuiet?: boolean}} manner */
  run(key, task, { isQuiet } = {}) {
    this.#needed.add(key);
    if (this.#open.has(key)) return;
    const attempt = new Attempt(this.#redraw, isQuiet);
    this.#open.set(key, attempt);
    void attempt.run(task).then(() => {
      if (attempt.signal.aborted) return;
      if (!attempt.failure) this.#open.delete(key);
      this.#redraw();
    });
  }

  beginDrawing() {
    this.#needed.clear();
  }

  /** Abandons what this drawing has not asked for, and says whether there was any. */
  sweep() {
    const unneeded = [...this.#open.keys()].filter((key) => !this.#needed.has(key));
    for (const key of unneeded) this.#abandon(key);
    return unneeded.length > 0;
  }

  /** Forgets some attempts, so that the next drawing makes them again. @param {(attempt: Attempt) => unknown} isChosen */
  retry(isChosen) {
    for (const [key, attempt] of this.#open) if (isChosen(attempt)) this.#abandon(key);
  }

  /** @param {string} key */
  #abandon(key) {
    this.#open.get(key)?.abandon();
    this.#open.delete(key);
  }
}
