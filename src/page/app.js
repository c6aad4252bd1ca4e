// The state on show, and the ways to change it. A change only takes effect once the engine has accepted its game.

import { Actions } from "./actions.js";
import * as api from "./api.js";
import { noteEdit } from "./edits.js";
import { EMPTY_BOARD, halves, sharedSteps, writeGame } from "./notation.js";
import { Book } from "./record/book.js";
import { YOU, keepGame } from "./record/games.js";
import { Requests } from "./requests.js";
import { BLANK, USUAL_OPPONENT, continues, writeAddress } from "./state.js";
import { Store } from "./store.js";
/** @import {Move} from "./record/games.js" */
/** @import {Question} from "./requests.js" */
/** @import {State} from "./state.js" */

/** @typedef {Partial<State> & {move?: Move}} Update */
/** @typedef {Update | null | false} Change */
/** @typedef {Pick<State, "rules" | "opponent" | "you">} Settings What a new game will have. */
/**
 * @typedef {object} Manner
 * @property {"push" | "replace" | "keep"} [history] What becomes of the browser's current entry.
 * @property {string} [ifRefused] The words before the engine's reason.
 * @property {string} [choice] The square or piece that was chosen.
 * @property {boolean} [isAutomatic] The player did not ask for it.
 * @property {boolean} [isForAnyView] Otherwise it lapses if its screen has gone by its turn.
 */

/** @typedef {{text: string, isFault: boolean, undo?: () => unknown}} Notice */

/** Long enough to see one's own move before the reply. */
const REPLY_PAUSE_MS = 450;

export class App {
  state = BLANK;
  /** Empty until the first game has loaded. @type {api.Step[]} */
  steps = [];
  /** In a side line, the steps of the game that it left; otherwise `steps`. @type {api.Step[]} */
  mainSteps = [];
  /** @type {Notice | null} */
  notice = null;
  /** The number of the browser's current entry, which grows with each new one. A link's entry has none of its own. */
  entry = Date.now();
  store = new Store();
  book = new Book();

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.actions = new Actions(redraw);
    this.requests = new Requests(redraw);
  }

  get at() {
    return this.state.at ?? this.steps.length - 1;
  }

  /** The step on show or, in a side line, the one at which it left the game. */
  get atInGame() {
    return Math.max(0, Math.min(this.at, sharedSteps(this.steps, this.mainSteps) - 1));
  }

  get step() {
    return this.steps[this.at];
  }

  get lastStep() {
    return this.steps[this.steps.length - 1];
  }

  /** Whatever is being waited for, or has failed. */
  get attempts() {
    return [this.actions.attempt ?? [], this.requests.attempts].flat();
  }

  /** @returns {Settings} */
  get settings() {
    const { rules, opponent, you } = this.store.state("settings") ?? { ...BLANK, rules: this.state.rules };
    return { rules, opponent: opponent || USUAL_OPPONENT, you };
  }

  /** @param {Partial<Settings>} change */
  prefer(change) {
    this.store.keep("settings", { ...BLANK, ...this.settings, ...change });
  }

  /** The unfinished games or puzzles that had to make way for a link, latest last. */
  get displaced() {
    const isOther = (/** @type {State} */ state) => state.view === this.state.view && !continues(this.state, state);
    return this.store.states(`${this.state.view} displaced`).filter(isOther);
  }

  set displaced(states) {
    this.store.keep(`${this.state.view} displaced`, ...states);
  }

  /** Does something once all that was asked for before it is done. @param {() => unknown} task @param {Manner} manner */
  act(task, { ifRefused = "That is not possible", isForAnyView, choice, isAutomatic } = {}) {
    const { view } = this.state;
    if (!isAutomatic) {
      this.notice = null;
      this.requests.retry(({ isQuiet, failure }) => isQuiet && failure);
    }
    const guarded = async () => {
      try {
        if (isForAnyView || view === this.state.view) await task();
      } catch (error) {
        if (!(error instanceof api.Refused)) throw error;
        this.tell(`${ifRefused}: ${error.message}.`);
      }
    };
    return this.actions.add({ task: guarded, choice, isAutomatic });
  }

  /** Changes the state, as `plan` says when its turn comes. @param {() => Change | Promise<Change>} plan @param {Manner} manner */
  go(plan, manner = {}) {
    return this.act(async () => {
      const change = await plan();
      if (!change) return;
      const { move, ...changed } = change;
      await this.show({ ...this.state, ...changed }, manner.history, move);
    }, manner);
  }

  /** @param {number} at */
  jump(at) {
    return this.go(() => ({ at }), { history: "replace" });
  }

  /** Leaves any side line. @param {number} at */
  jumpInGame(at) {
    const history = this.state.original ? "push" : "replace";
    return this.go(() => ({ game: this.state.original || this.state.game, original: "", at }), { history });
  }

  /**
   * The change that plays on from a step. Any later moves are dropped, except that analysis keeps its game.
   * @param {string[]} moves @returns {Update}
   */
  playing(moves, from = this.at, mover = YOU) {
    const { view, game, original, opponent } = this.state;
    const steps = moves.flatMap(halves);
    const played = { game: writeGame(this.steps.slice(0, from + 1), steps), at: null };
    if (view === "play") return { ...played, move: { game, from, isTakeBack: from < this.steps.length - 1, mover } };
    if (view !== "analyse") return played;
    if (steps.every((half, index) => this.steps[from + 1 + index]?.move === half)) return { at: from + steps.length };
    // A game that has had its players does not grow here, as they never made these moves.
    const leavesGame = from < this.steps.length - 1 || opponent !== "";
    return { ...played, original: original || (leavesGame ? game : "") };
  }

  /** Has the engine take its turn, if this game is still on show by then. @param {(signal: AbortSignal) => Promise<string>} choose */
  reply(choose) {
    const key = () => `reply ${writeAddress({ ...this.state, hints: false })}`;
    const asked = key();
    this.requests.run(asked, async (signal) => {
      const pause = new Promise((resolve) => setTimeout(resolve, REPLY_PAUSE_MS));
      const [move] = await Promise.all([choose(signal), pause]);
      signal.throwIfAborted();
      const plan = () => key() === asked && this.playing([move], this.at, this.state.opponent);
      await this.go(plan, { history: "replace", isAutomatic: true });
    });
  }

  /** For views: undefined until it is known. */
  analysis(position = this.step.position) {
    return this.requests.answer(api.analysis(position, this.state.rules));
  }

  /** For views: the steps of best play from a position, or undefined until they are known. @param {string} position */
  bestPlay(position) {
    const line = this.analysis(position)?.line;
    return line && this.requests.answer(api.timeline([position, "moves", ...line].join(" "), this.state.rules))?.steps;
  }

  /** For actions, which end here if they are abandoned. @template T @param {Question<T>} question */
  fetch(question) {
    return this.requests.fetch(question, this.actions.attempt?.signal);
  }

  /** For actions. @param {string} game @param {string} rules */
  async timeline(game, rules) {
    const timeline = await this.fetch(api.timeline(game, rules));
    const spelt = { ...timeline, game: timeline.game === EMPTY_BOARD ? BLANK.game : timeline.game };
    this.requests.remember(api.timeline(spelt.game, spelt.rules).key, timeline);
    return spelt;
  }

  /** For actions: puts a state on show, in the address and in the store. @param {State} wanted @param {Manner["history"]} how @param {Move} [move] */
  async show(wanted, how = "push", move) {
    const line = await this.timeline(wanted.game, wanted.rules);
    const main = wanted.view === "analyse" && wanted.original ? await this.timeline(wanted.original, line.rules) : line;
    const isSideLine = sharedSteps(line.steps, main.steps) < line.steps.length;
    const { game, rules, steps } = isSideLine ? line : main;
    const at = Math.min(wanted.at ?? Infinity, line.steps.length - 1);
    this.steps = steps;
    this.mainSteps = main.steps;
    this.state = {
      ...wanted,
      rules,
      game,
      at: at < steps.length - 1 ? at : null,
      opponent: wanted.opponent || (wanted.view === "play" ? USUAL_OPPONENT : ""),
      original: isSideLine ? main.game : "",
    };
    this.#record(how, move);
  }

  /** Says what has gone wrong. @param {string} text */
  tell(text) {
    this.notice = { text, isFault: true };
  }

  /** Says what has been done. @param {string} text @param {() => unknown} [undo] */
  inform(text, undo) {
    this.notice = { text, isFault: false, undo };
  }

  /** @param {Manner["history"]} how @param {Move} [move] */
  #record(how, move) {
    const { state, store } = this;
    if (state.view === "setup") noteEdit(store, state);
    store.keep(state.view, state);
    if (state.view === "play" || state.view === "analyse") keepGame(this.book, state, this.mainSteps, move);
    const address = writeAddress(state);
    if (how === "push" && address !== location.search) history.pushState(++this.entry, "", address);
    else if (how !== "keep") history.replaceState(this.entry, "", address);
  }
}
