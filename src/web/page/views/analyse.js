// The value of every choice, the best line, and where the game was won or lost.

import * as api from "../api.js";
import { h } from "../dom.js";
import { readValue, turns } from "../notation.js";
import { chart } from "../parts/chart.js";
import { button, card, control, row, waiting } from "../parts/controls.js";
import { gameTable } from "../parts/game-table.js";
import { moveLabel, moveList } from "../parts/move-list.js";
import { shareCard } from "../parts/share.js";
import { moveInWords, playerName, valueInWords, verdict } from "../words.js";
/** @import {App} from "../app.js" */

/** @param {App} app */
export function analyseView(app) {
  const surface = gameTable(app, { canMove: true, showsHints: true });
  const review = app.review();
  return [
    h("div.stage", {}, surface, moveList(app, { review })),
    h(
      "div.cards",
      {},
      (app.step.status === "ongoing" || app.state.original) && positionCard(app),
      app.steps.length > 1 && card("Review", review ? [chart(app, review), ...turningPoint(app, review)] : waiting()),
      shareCard(app),
    ),
  ];
}

/** @param {App} app */
function positionCard(app) {
  const { state, step } = app;
  const isOngoing = step.status === "ongoing";
  const analysis = isOngoing && app.analysis();
  const playOn = () => app.play([], { change: { view: "play", you: step.player } });
  return card(
    "Position",
    analysis
      ? h("p.verdict", { class: readValue(analysis.value).outcome }, verdict(state, step.player, analysis.value))
      : isOngoing && waiting(),
    row(
      button("Best move", analysis && (() => app.play(analysis.line.slice(0, 1))), true),
      state.original ? button("Back to the game", () => backToGame(app)) : button("Play from here", playOn),
    ),
    analysis && [h("p.note", {}, "Best line: each square, then the gift."), bestLine(app, analysis.line)],
  );
}

/** @param {App} app @param {string[]} line */
function bestLine(app, line) {
  const moves = line.map((move, index) => {
    const label = `Best line, move ${index + 1}: ${moveInWords(move)}`;
    const follow = () => app.play(line.slice(0, index + 1));
    return h("li", {}, control("button.move", follow, { "aria-label": label, title: label }, moveLabel(move)));
  });
  return h("ol.best-line", { "aria-label": "Best line" }, moves);
}

/** Returns to the original game, at the point where the other line left it. @param {App} app */
async function backToGame(app) {
  const { original: game, rules } = app.state;
  // If this fails, so does the change below, which says why.
  const steps = (await api.timeline(game, rules).catch(() => null))?.steps ?? [];
  const fork = steps.findIndex(({ position }, index) => position !== app.steps[index]?.position);
  await app.go({ game, at: fork > 0 ? fork - 1 : null, original: "" });
}

/** The last blunder is the one that nobody undid. @param {App} app @param {api.ReviewedMove[]} review */
function turningPoint(app, review) {
  const index = review.findLastIndex(({ blunder }) => blunder);
  if (index < 0) return [h("p.note", {}, "Nobody has thrown away a win or a draw.")];
  const { move, value, best, best_value: bestValue } = review[index];
  const { player, from } = turns(app.steps)[index];
  const comparison = (/** @type {string} */ name, /** @type {string} */ move, /** @type {string} */ value) => [
    h("dt", {}, name),
    h("dd.move", { title: moveInWords(move) }, moveLabel(move)),
    h("dd", { class: readValue(value).outcome }, valueInWords(value)),
  ];
  return [
    h(
      "p",
      {},
      h("strong", {}, `The game turned on move ${index + 1}.`),
      ` ${playerName(app.state, player)} threw away a ${readValue(bestValue).outcome}.`,
    ),
    h("dl.comparison", {}, comparison("Played", move, value), comparison("Better", best, bestValue)),
    row(
      button("Go to the blunder", () => app.jump(from)),
      button("Try the better move", () => app.play([best], { from })),
    ),
  ];
}
