// The state on show, and the ways to change it. A change only takes effect once the server has accepted its game.

import * as api from "./api.js";
import { halves, writeGame } from "./notation.js";
import { Requests } from "./requests.js";
import { BLANK, readAddress, writeAddress } from "./state.js";
/** @import {State} from "./state.js" */

/** @typedef {{text: string, retry?: () => void}} Notice */
/**
 * @typedef {object} Manner
 * @property {"push" | "replace" | "keep"} [history] What becomes of the browser's current entry.
 * @property {string} [ifRefused] The words before the server's reason.
 */

const USUAL_OPPONENT = "level:2";
/** Long enough to see one's own move before the reply. */
const REPLY_PAUSE_MS = 450;

export class App {
  state = BLANK;
  /** Empty until the first game has loaded. @type {api.Step[]} */
  steps = [];
  /** @type {Notice | null} */
  notice = null;
  /** Whether a change is waiting for the server. */
  busy = false;
  /** The last state of each view, for its tab to return to. @type {Partial<Record<string, State>>} */
  recent = {};
  #changes = 0;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.requests = new Requests(redraw);
  }

  get at() {
    return this.state.at ?? this.steps.length - 1;
  }

  get step() {
    return this.steps[this.at];
  }

  /** Shows what the address bar says. A bad link stays there, so that it can be mended. */
  async open() {
    const { state, complaints } = readAddress(location.search);
    try {
      await this.#load(state, complaints.length > 0 ? "keep" : "replace");
    } catch (error) {
      if (!(error instanceof api.Refused)) return this.#fail(error, () => this.open());
      complaints.push(error.message);
      await this.go({ ...state, game: BLANK.game, at: null }, { history: "keep" });
    }
    if (complaints.length > 0) this.tell({ text: `This link has a mistake: ${complaints.join("; ")}.` });
  }

  /** @param {Partial<State>} change @param {Manner} manner */
  async go(change, { history = "push", ifRefused = "That is not possible" } = {}) {
    const state = { ...this.state, ...change };
    try {
      await this.#load(state, history);
    } catch (error) {
      if (error instanceof api.Refused) this.tell({ text: `${ifRefused}: ${error.message}.` });
      else this.#fail(error, () => this.go(state, { history, ifRefused }));
    }
  }

  /** @param {number} at */
  jump(at) {
    return this.go({ at: Math.max(at, 0) }, { history: "replace" });
  }

  /**
   * Plays from a step. Any later moves are dropped, unless these are the same ones.
   * @param {string[]} moves @param {{from?: number, change?: Partial<State>} & Manner} options
   */
  play(moves, { from = this.at, change = {}, ...manner } = {}) {
    const steps = moves.flatMap(halves);
    const isReplay = steps.every((half, index) => this.steps[from + 1 + index]?.move === half);
    if (isReplay && this.state.view === "analyse") return this.go({ at: from + steps.length, ...change }, manner);
    const leavesGame = this.state.view === "analyse" && from < this.steps.length - 1;
    const original = this.state.original || (leavesGame ? this.state.game : "");
    return this.go({ game: writeGame(this.steps.slice(0, from + 1), steps), at: null, original, ...change }, manner);
  }

  /** Has the engine take its turn, if this position is still on show by then. @param {string} agent */
  reply(agent) {
    const [{ position }, { rules }] = [this.step, this.state];
    // A move would clear the notice before it had been read.
    if (this.busy || this.notice) return;
    this.requests.run(`reply ${agent} ${rules} ${position}`, async (signal) => {
      const pause = new Promise((resolve) => setTimeout(resolve, REPLY_PAUSE_MS));
      const [move] = await Promise.all([api.move(position, rules, agent, signal), pause]);
      if (!signal.aborted) await this.play([move], { history: "replace" });
    });
  }

  /** @param {string} position */
  analysis(position = this.step.position) {
    const { rules } = this.state;
    return this.requests.answer(`analyze ${rules} ${position}`, (signal) => api.analyze(position, rules, signal));
  }

  review() {
    const { game, rules } = this.state;
    if (this.steps.length === 1) return [];
    return this.requests.answer(`review ${rules} ${game}`, (signal) => api.review(game, rules, signal));
  }

  /** @param {Notice | null} notice */
  tell(notice) {
    this.notice = notice;
    this.redraw();
  }

  /** @param {unknown} error @param {() => void} retry */
  #fail(error, retry) {
    this.tell({ text: error instanceof Error ? error.message : String(error), retry });
  }

  /** @param {State} state @param {Manner["history"]} how */
  async #load(state, how) {
    const change = ++this.#changes;
    let timeline = { game: this.state.game, rules: this.state.rules, steps: this.steps };
    if (this.steps.length === 0 || state.game !== timeline.game || state.rules !== timeline.rules) {
      this.busy = true;
      this.redraw();
      const [outcome] = await Promise.allSettled([api.timeline(state.game, state.rules)]);
      if (change !== this.#changes) return;
      this.busy = false;
      if (outcome.status === "rejected") throw outcome.reason;
      timeline = outcome.value;
    }
    this.busy = false;
    this.steps = timeline.steps;
    this.state = this.recent[state.view] = settled(state, timeline);
    const address = writeAddress(this.state);
    if (how === "push" && address !== location.search) history.pushState(null, "", address);
    if (how === "replace") history.replaceState(null, "", address);
    this.tell(null);
  }
}

/** The one spelling of a state. @param {State} state @param {api.Timeline} timeline @returns {State} */
function settled(state, { game, rules, steps }) {
  return {
    ...state,
    rules,
    game: game === "..../..../..../...." ? BLANK.game : game,
    at: state.at !== null && state.at < steps.length - 1 ? state.at : null,
    opponent: state.opponent || (state.view === "play" ? USUAL_OPPONENT : ""),
    original: state.view === "analyse" && state.original !== game ? state.original : "",
  };
}
