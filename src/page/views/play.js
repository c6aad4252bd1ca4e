// A game against the engine, or against a friend at the same screen.

import * as api from "../api.js";
import { retryGame } from "../blunders.js";
import { h } from "../dom.js";
import { handOver, restore } from "../navigation.js";
import { EMPTY_BOARD } from "../notation.js";
import { button, card, row, toggle } from "../parts/controls.js";
import { hardestInWords } from "../parts/draws.js";
import { earlierCard } from "../parts/earlier.js";
import { gameTable, turnBanner } from "../parts/game-table.js";
import { moveList, stepper } from "../parts/move-list.js";
import { askForGame } from "../parts/new-game.js";
import { screen } from "../parts/screen.js";
import { shareCard } from "../parts/share.js";
import { findGame } from "../record/games.js";
import { counted, verdict } from "../words.js";
/** @import {App} from "../app.js" */
/** @import {Banner} from "../parts/table.js" */

/** @type {Record<string, string>} */
const GOALS = {
  classic: "To win, complete a line of four pieces that share a trait.",
  squares: "To win, complete a line or 2×2 block that shares a trait.",
};

/** @param {App} app */
export function playView(app) {
  const { state, step } = app;
  if (isEngineTurn(app) && state.at === null) {
    app.reply((signal) => api.move(step.position, state.rules, state.opponent, signal));
  }
  const table = gameTable(app, {
    canMove: () => !isEngineTurn(app),
    showsHints: state.hints,
    banner: banner(app),
    tag: state.at !== null && "Earlier",
  });
  const hints = toggle("Hints", state.hints, () => app.go(() => ({ hints: !app.state.hints }), { history: "replace" }));
  return screen(table, {
    actions: playActions(app),
    tools: [stepper(app, (at) => isHumanTurn(app, at)), hints],
    moves: moveList(app),
    cards: [gameCard(app), earlierCard(app), shareCard(app)],
  });
}

/** @param {App} app @param {number} at */
function isHumanTurn({ state, steps }, at) {
  return state.opponent === "friend" || steps[at].player === state.you;
}

/** @param {App} app */
function isEngineTurn(app) {
  return app.step.status === "ongoing" && !isHumanTurn(app, app.at);
}

/** @param {App} app @returns {Banner} */
function banner(app) {
  const usual = turnBanner(app, !isEngineTurn(app));
  if (app.state.at !== null && isEngineTurn(app)) {
    return { title: "Looking back", detail: `${usual.title}, but the game is paused at this earlier move.` };
  }
  if (app.state.at !== null) return { ...usual, detail: `${usual.detail} Moving now replaces the later moves.` };
  const hardest = app.state.hints && !isEngineTurn(app) && hardestInWords(app);
  if (hardest) return { ...usual, detail: hardest };
  if (!app.step.position.startsWith(EMPTY_BOARD)) return usual;
  return { ...usual, detail: `${usual.detail} ${GOALS[app.state.rules]}` };
}

/** @param {App} app */
function playActions(app) {
  const { state, displaced } = app;
  const [isOver, isLatest] = [app.lastStep.status !== "ongoing", state.at === null];
  const kept = findGame(app.book, state);
  const blunders = isLatest && kept?.blunders?.length;
  return [
    button("New game", () => askForGame(app)),
    isLatest && isOver && button("Review game", () => analyse(app), !blunders),
    kept && blunders && button(`Retry ${counted(blunders, "blunder")}`, () => retryGame(app, kept), true),
    isLatest && displaced.length > 0 && button("Resume game", () => restore(app)),
    !isLatest && button("Back to the game", () => app.go(() => ({ at: null }), { history: "replace" }), true),
    !isLatest && isEngineTurn(app) && button("Play on from here", () => app.go(() => app.playing([]))),
  ];
}

/** @param {App} app */
function analyse(app) {
  return handOver(app, "analyse", () => ({ ...app.state, hints: false }));
}

/** @param {App} app */
function gameCard(app) {
  const { state, step, store, book } = app;
  const value = state.hints && step.status === "ongoing" && app.analysis()?.value;
  const isUnderWay = app.steps.length > 1 && (app.lastStep.status === "ongoing" || state.at !== null);
  const contents = [
    value && h("p", {}, `${verdict(state, step.player, value)}.`),
    isUnderWay && row(button("Analyse this game", () => analyse(app))),
    !(store.isLasting && book.isLasting) &&
      h("p.note", {}, "This browser will not store your games, so keep the link."),
  ];
  return contents.some(Boolean) && card("Game", contents);
}
