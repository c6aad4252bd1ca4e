// The value of every choice, the best line, and where the game was won or lost.

import * as api from "../api.js";
import { retryGame } from "../blunders.js";
import { h } from "../dom.js";
import { ending } from "../explain.js";
import { fresh, handOver } from "../navigation.js";
import { hasMoves, readValue, sharedSteps, turns } from "../notation.js";
import { button, card, row, waiting } from "../parts/controls.js";
import { defendButton } from "../parts/defend-button.js";
import { drawsCard, hardestInWords } from "../parts/draws.js";
import { earlierCard } from "../parts/earlier.js";
import { gameTable, turnBanner } from "../parts/game-table.js";
import { line } from "../parts/line.js";
import { moveList, stepper } from "../parts/move-list.js";
import { askForGame } from "../parts/new-game.js";
import { pasteCard } from "../parts/paste.js";
import { betterMoveButton, blunderInWords, blundersOf, placeInGame, reviewCard, reviewOf } from "../parts/review.js";
import { rulesField } from "../parts/rules-field.js";
import { screen } from "../parts/screen.js";
import { shareCard } from "../parts/share.js";
import { findGame } from "../record/games.js";
import { BLANK, isAgainstEngine } from "../state.js";
import { verdict } from "../words.js";
/** @import {App} from "../app.js" */
/** @import {Blunder} from "../parts/review.js" */

/** Nobody played a line that was only tried, nor a game under other rules than its own. */
const NO_PLAYERS = { opponent: "", you: BLANK.you, first: "", second: "" };

/** @param {App} app */
export function analyseView(app) {
  const { state, step, mainSteps } = app;
  const review = reviewOf(app);
  const blunders = blundersOf(app, review);
  const onShow = state.original ? undefined : blunders.find(({ to }) => to === app.at);
  const usual = turnBanner(app, step.status === "ongoing");
  const remark =
    onShow && !usual.tone?.match(/over|wrong/)
      ? blunderInWords(app, onShow, onShow === blunders.at(-1)).join("")
      : hardestInWords(app);
  const banner = { ...usual, detail: remark || usual.detail };
  const table = gameTable(app, { canMove: () => true, showsHints: true, banner, tag: state.original && "Side line" });
  const isBlank = state.game === BLANK.game;
  const paste = pasteCard(
    app,
    button("Edit position", () => handOver(app, "setup", () => ({ game: app.step.position }))),
    button("Clear", !isBlank && (() => app.go(() => fresh(app, "analyse")))),
  );
  return screen(table, {
    actions: isBlank ? startingActions(app) : analyseActions(app, blunders, onShow),
    tools: [stepper(app)],
    moves: moveList(app, review),
    cards: [
      isBlank && paste,
      mainSteps.length > 1 && reviewCard(app, review),
      state.original && sideLineCard(app),
      card("Position", step.status === "ongoing" && outlook(app), rulesField(app, NO_PLAYERS)),
      drawsCard(app),
      !isBlank && paste,
      earlierCard(app),
      shareCard(app),
    ],
  });
}

/** @param {App} app */
function startingActions(app) {
  const played = app.store.state("play");
  const bringGame = () => handOver(app, "analyse", () => ({ ...played, at: null, hints: false }));
  return [
    button("Paste a game", () => document.getElementById("pasted")?.focus()),
    played && hasMoves(played.game) && button("Analyse your game", bringGame),
  ];
}

/** @param {App} app @param {Blunder[]} blunders @param {Blunder} [onShow] */
function analyseActions(app, blunders, onShow) {
  const { state, step } = app;
  const best = async () => {
    const { line } = await app.fetch(api.analysis(app.step.position, app.state.rules));
    return line.length > 0 && app.playing(line.slice(0, 1));
  };
  const [isOngoing, last] = [step.status === "ongoing", blunders.at(-1)];
  const kept = findGame(app.book, { ...state, view: "play" }) ?? findGame(app.book, state);
  const own = blunders.filter(({ player }) => !isAgainstEngine(state) || player === state.you);
  const retry = `Retry ${isAgainstEngine(state) ? "your" : "the"} blunders`;
  return [
    button("Best move", isOngoing && app.analysis() && (() => app.go(best)), isOngoing && !state.original),
    // The new game starts from the position, as the engine had no part in the moves that led there.
    isOngoing && button("Play from here", () => askForGame(app, () => app.step.position)),
    !isOngoing && !state.original && kept && own.length > 0 && button(retry, () => retryGame(app, kept)),
    onShow && betterMoveButton(app, onShow),
    !isOngoing &&
      !state.original &&
      !onShow &&
      last &&
      button("See where it turned", () => app.jumpInGame(last.to), true),
    state.original && button("Back to the game", () => app.jumpInGame(placeInGame(app, blunders)), true),
  ];
}

/** @param {App} app */
function sideLineCard(app) {
  const shared = sharedSteps(app.steps, app.mainSteps);
  const number = turns(app.steps).findIndex(({ to }) => to >= shared) + 1;
  const promote = () => app.go(() => ({ original: "", ...NO_PLAYERS }));
  return card(
    "Side line",
    h("p", {}, `From move ${Math.max(number, 1)}, these moves are not the game's. The game is kept.`),
    row(button("Review this line instead", promote)),
  );
}

/** @param {App} app */
function outlook(app) {
  const { state, step } = app;
  const [analysis, steps] = [app.analysis(), app.bestPlay(step.position)];
  if (!analysis) return [waiting()];
  const { outcome } = readValue(analysis.value);
  const defend = defendButton(app, step.position);
  const follow = (/** @type {string[]} */ moves) =>
    app.go(() => app.step.position === step.position && app.playing(moves));
  return [
    h("p.verdict", { class: outcome }, verdict(state, step.player, analysis.value)),
    h("p.note", {}, "Best line: each square, then the gift."),
    steps && line("Best line", steps, follow),
    steps && outcome !== "draw" && h("p", {}, ending(steps)),
    defend && row(defend),
  ];
}
