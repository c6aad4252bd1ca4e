// Which state a link, a tab or the browser's Back leads to.

import { Refused } from "./api.js";
import { hasMoves } from "./notation.js";
import { findGame } from "./record/games.js";
import { BLANK, continues, isUntouched, readAddress } from "./state.js";
/** @import {App, Manner} from "./app.js" */
/** @import {State} from "./state.js" */

/** Shows what the address bar says. A bad link stays there, so that it can be mended. @param {App} app */
export function openAddress(app) {
  const [isOwn, isBack] = [typeof history.state === "number", history.state < app.entry];
  const namesOnlyView = [...new URLSearchParams(location.search).keys()].every(
    (name) => name === "view" || !(name in BLANK),
  );
  const isTraversal = app.steps.length > 0;
  if (isOwn) app.entry = history.state;
  // The browser has already left the entry that these were meant for.
  app.actions.drop();
  const open = async () => {
    const { state, complaints } = readAddress(location.search);
    const how = () => (complaints.length > 0 ? "keep" : "replace");
    try {
      if (isOwn) await app.show(await revisited(app, state, isTraversal && isBack), how());
      else if (namesOnlyView) await resume(app, state.view, how());
      else await bringIn(app, ["puzzle", "retry"].includes(state.view) ? await unsolved(app, state) : state, how());
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      complaints.push(error.message);
      await resume(app, state.view, "keep");
    }
    if (complaints.length > 0) app.tell(`This link has a mistake: ${complaints.join("; ")}.`);
  };
  return app.act(open, { isForAnyView: true });
}

/** A screen as it was left. One with nothing on it yet follows the settings. @param {App} app @param {string} view */
export function destination(app, view) {
  const kept = app.store.state(view);
  return kept?.view === view && kept.game !== BLANK.game ? kept : fresh(app, view);
}

/** @param {App} app @param {string} view @returns {State} */
export function fresh({ settings, store }, view) {
  if (view === "play") return { ...BLANK, ...settings, hints: store.state(view)?.hints ?? false };
  return { ...BLANK, view, rules: settings.rules };
}

/** @param {App} app @param {string} view */
export function visit(app, view) {
  return app.act(() => resume(app, view, "push"), { isForAnyView: true });
}

/** Hands something of the screen on show to another. @param {App} app @param {string} view @param {() => Partial<State>} plan */
export function handOver(app, view, plan) {
  return app.act(() => app.show({ ...BLANK, rules: app.state.rules, ...plan(), view }));
}

/**
 * For actions: shows a state from elsewhere, and offers back the work that it replaces. New games then have its rules and
 * players too.
 * @param {App} app @param {State} state @param {Manner["history"]} [how]
 */
export async function bringIn(app, state, how) {
  const before = app.store.state(state.view);
  const isOthers = state.view === "analyse" && (await app.timeline(state.game, state.rules)).steps.length > 1;
  const isWorthKeeping = before && (await isUnfinishedWork(app, before));
  // A game from elsewhere has had its players, even if it does not name them.
  await app.show({ ...state, opponent: state.opponent || (isOthers ? "friend" : "") }, how);
  if (isWorthKeeping) app.displaced = [...app.displaced, before];
  const { view, rules, opponent, you } = app.state;
  app.prefer(view === "play" ? { rules, opponent, you } : { rules });
}

/** @param {App} app @param {State} state */
async function isUnfinishedWork(app, state) {
  if (!hasMoves(state.game)) {
    // The player may have been thinking about a puzzle, but one with tries in it comes first.
    return state.view === "puzzle" && state.game !== BLANK.game && !app.store.state("puzzle displaced");
  }
  if (state.view === "play") return findGame(app.book, state)?.isOver === false;
  const steps = state.view === "puzzle" && (await unlessRefused(app.timeline(state.game, state.rules)))?.steps;
  return !state.answer && steps && steps[steps.length - 1].status === "ongoing";
}

/** Goes back to what last had to make way. A puzzle with tries in it then makes way in its turn. @param {App} app */
export function restore(app) {
  return app.act(async () => {
    const [{ state }, wanted] = [app, app.displaced.at(-1)];
    if (!wanted) return;
    const isWorthKeeping = state.view === "puzzle" && (await isUnfinishedWork(app, state));
    const rest = app.displaced.slice(0, -1);
    await app.show(wanted);
    app.displaced = isWorthKeeping ? [state, ...rest] : rest;
  });
}

/** What the store has may be junk. @param {App} app @param {string} view @param {Manner["history"]} how */
async function resume(app, view, how) {
  const show = async () => app.show(await revisited(app, destination(app, view), false), how).then(() => true);
  const isShown = await unlessRefused(show());
  if (!isShown) await app.show(fresh(app, view), how);
}

/**
 * An entry from earlier in the game shows that point of it, and leaves the later moves in place. An empty board is
 * earlier than every game, but ahead of one it is the next.
 * @param {App} app @param {State} state @param {boolean} isBack
 */
async function revisited(app, state, isBack) {
  const others = isUntouched(state) ? [] : app.book.games(state.view).map((game) => game.state);
  const own = app.store.state(state.view);
  // The record no longer has this tab's stage of a game that another tab has played on.
  const kept = [own && findGame(app.book, own) && own, ...others].find((later) => later && continues(later, state));
  const isEarlier = kept && kept.game !== state.game && kept.original === state.original;
  if (!isEarlier || !["play", "analyse"].includes(state.view) || (state.game === BLANK.game && !isBack)) return state;
  if (!(await unlessRefused(app.timeline(kept.game, kept.rules)))) return state;
  return { ...kept, at: state.at ?? (await app.timeline(state.game, state.rules)).steps.length - 1 };
}

/** Someone else's tries would give the puzzle away. @param {App} app @param {State} state @returns {Promise<State>} */
async function unsolved(app, state) {
  const { steps, rules } = await app.timeline(state.game, state.rules);
  const hints = state.hints && steps.length === 1;
  return { ...BLANK, view: state.view, rules, game: steps[0].position, hints };
}

/** @template T @param {Promise<T>} work */
async function unlessRefused(work) {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Refused) return null;
    throw error;
  }
}
