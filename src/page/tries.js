// Tries at a puzzle or at one of the player's own mistakes: how they stand, and the ways to go on.

import * as api from "./api.js";
import { firstMistake, solverTurns } from "./judge.js";
import { halves, readValue } from "./notation.js";
import { keepTry } from "./record/mistakes.js";
/** @import {App} from "./app.js" */

/**
 * @typedef {object} Task
 * @property {"puzzle" | "retry"} kind
 * @property {(value: string, best: string) => boolean} isAsGood
 * @property {(last: api.Step) => boolean} isDone
 * @property {number} turns How much of the best line is the answer.
 */

/** @type {Record<string, Task>} */
const TASKS = {
  puzzle: {
    kind: "puzzle",
    isAsGood: (value, best) => value === best,
    isDone: ({ status }) => status !== "ongoing",
    turns: Infinity,
  },
  retry: {
    kind: "retry",
    isAsGood: (value, best) => readValue(value).outcome === readValue(best).outcome,
    isDone: ({ status, player }) => status !== "ongoing" || player === 2,
    turns: 1,
  },
};

/** For views: undefined until it is known. @param {App} app */
export function mistakeOf(app) {
  const { state, steps } = app;
  return state.answer ? null : firstMistake(steps, (position) => app.analysis(position), TASKS[state.view].isAsGood);
}

/** Solved, or given up. @param {App} app */
export function isEnded(app) {
  const { state, steps, lastStep } = app;
  return state.answer || (steps.length > 1 && TASKS[state.view].isDone(lastStep) && mistakeOf(app) === null);
}

/** @param {App} app */
export function canTry(app) {
  return mistakeOf(app) === null && app.step.player === 1 && !isEnded(app);
}

/** For actions: once a try has gone wrong or is done, puts it in the record. @param {App} app */
export async function judgeTry(app) {
  if (app.state.answer || app.steps.length === 1) return;
  if (await awaitedMistake(app)) await record(app, false);
  else if (TASKS[app.state.view].isDone(app.lastStep)) await record(app, !app.state.hints);
}

/** Takes back the wrong choice alone. @param {App} app */
export function takeBack(app) {
  return app.go(async () => app.playing([], await lastRightStep(app)), { history: "replace" });
}

/** @param {App} app */
export function toggleHints(app) {
  const plan = async () => {
    // A link may have turned them on.
    await record(app, false);
    if (app.state.hints) return { hints: false };
    return { ...app.playing([], await lastRightStep(app)), hints: true };
  };
  return app.go(plan, { history: "replace" });
}

/** Plays the answer from the last right choice, with its first move on show. @param {App} app */
export function giveUp(app) {
  const plan = async () => {
    const from = await lastRightStep(app);
    const { line } = await app.fetch(api.analysis(app.steps[from].position, app.state.rules));
    if (line.length === 0) return false;
    await record(app, false);
    const moves = line.slice(0, TASKS[app.state.view].turns);
    return { ...app.playing(moves, from), at: from + halves(line[0]).length, answer: true };
  };
  return app.go(plan, { history: "replace" });
}

/** @param {App} app */
async function lastRightStep(app) {
  return ((await awaitedMistake(app))?.to ?? app.steps.length) - 1;
}

/** For actions, which can wait for the judgement. @param {App} app */
async function awaitedMistake(app) {
  const { steps, state } = app;
  /** @type {Map<string, api.Analysis>} */
  const analyses = new Map();
  const judge = () => firstMistake(steps, (position) => analyses.get(position), TASKS[state.view].isAsGood);
  for (const { position } of solverTurns(steps).map(({ from }) => steps[from])) {
    if (judge()) break;
    analyses.set(position, await app.fetch(api.analysis(position, state.rules)));
  }
  return judge();
}

/** @param {App} app @param {boolean} isSolved */
async function record(app, isSolved) {
  const [{ position }, { rules, view }] = [app.steps[0], app.state];
  const { outcome, placements } = readValue((await app.fetch(api.analysis(position, rules))).value);
  keepTry(app.book, { kind: TASKS[view].kind, rules, position, length: outcome === "win" ? placements : 0, isSolved });
}
