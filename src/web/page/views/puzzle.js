// "Find the win". The puzzle is the game's first position, and the engine's review judges each attempt.

import * as api from "../api.js";
import { h } from "../dom.js";
import { placedSquares, readMove, readValue, turns } from "../notation.js";
import { button, card, choice, row, waiting } from "../parts/controls.js";
import { gameTable } from "../parts/game-table.js";
import { shareCard } from "../parts/share.js";
import { BLANK } from "../state.js";
import { placementsInWords, quartosInWords, valueInWords } from "../words.js";
/** @import {App} from "../app.js" */

const LENGTHS = { 1: "Win in 1", 3: "in 3", 5: "in 5", 7: "in 7" };
/** The length of the next puzzle to be fetched. */
let wanted = 3;

/** @param {App} app */
export function puzzleView(app) {
  if (app.state.game === BLANK.game) return [fetchPuzzle(app), h("div.cards", {}, card("Puzzle", waiting()))];
  const goal = app.analysis(app.steps[0].position)?.value;
  const isPuzzle = goal !== undefined && readValue(goal).outcome === "win" && app.steps[0].status === "ongoing";
  const length = isPuzzle ? readValue(goal).placements : wanted;
  const { banner, canMove, mistake, isSolved } = isPuzzle ? progress(app, length) : unready(goal);
  const next = (/** @type {number} */ placements) => {
    if (placements in LENGTHS) wanted = placements;
    return app.go({ game: BLANK.game, at: null, hints: false });
  };
  const answer = app.state.hints && canMove && app.analysis()?.line.slice(0, 1);
  return [
    gameTable(app, { canMove, showsHints: app.state.hints, banner }),
    h(
      "div.cards",
      {},
      card(
        "Puzzle",
        isPuzzle && h("p.verdict.win", {}, `Find the win in ${placementsInWords(length)}`),
        h("p.note", {}, "Both players' placements count, and the engine defends as well as anyone can."),
        row(
          mistake && button("Take it back", () => app.play([], { from: mistake.from }), true),
          isSolved && button("Analyse", () => app.go({ view: "analyse", at: 0, hints: false })),
          canMove && !app.state.hints && button("Show hints", () => app.go({ hints: true }, { history: "replace" })),
          canMove && app.state.hints && button("Play the answer", answer && (() => app.play(answer))),
          button("Next puzzle", () => next(length), isSolved),
        ),
        choice("Length of the puzzle", LENGTHS, String(length), (chosen) => next(Number(chosen))),
      ),
      shareCard(app),
    ),
  ];
}

/** @param {App} app */
function fetchPuzzle(app) {
  const { rules } = app.state;
  if (!app.busy && !app.notice) {
    app.requests.run(`puzzle ${rules} ${wanted}`, async (signal) => {
      await app.go({ game: await api.puzzle(wanted, rules, signal) }, { history: "replace" });
    });
  }
  return gameTable(app, { canMove: false, showsHints: false, banner: { title: "Finding a puzzle…" } });
}

/**
 * @typedef {object} Progress
 * @property {{title: string, detail?: string, tone?: string}} banner
 * @property {boolean} canMove
 * @property {{from: number}} [mistake] The turn to take back.
 * @property {boolean} [isSolved]
 */

/** @param {string | undefined} goal @returns {Progress} */
function unready(goal) {
  const banner = goal
    ? { title: "No puzzle here", detail: "This position has no win to find." }
    : { title: "Loading…" };
  return { banner, canMove: false };
}

/** The solver is player 1. @param {App} app @param {number} length @returns {Progress} */
function progress(app, length) {
  const { step } = app;
  const review = app.review();
  if (!review) return { banner: { title: "Checking…" }, canMove: false };
  const all = turns(app.steps);
  const wrong = all.findIndex(({ player }, index) => player === 1 && isMistake(review[index]));
  if (wrong >= 0) {
    const { value } = review[wrong];
    const detail = `That ${valueInWords(value)}${readValue(value).outcome === "win" ? ", but there is a faster way" : ""}.`;
    return { banner: { title: "Not this one", detail, tone: "wrong" }, canMove: false, mistake: all[wrong] };
  }
  if (step.status !== "ongoing") {
    const banner = { title: "Solved!", detail: `${quartosInWords(step.quartos)}.`, tone: "over" };
    return { banner, canMove: false, isSolved: true };
  }
  if (step.player === 2) {
    app.reply("perfect");
    return { banner: { title: "Right!", detail: "The engine is replying." }, canMove: false };
  }
  const mustPlace = step.position.includes(":");
  const left = placementsInWords(length - placedSquares(app.steps.slice(0, app.at + 1)).length);
  const detail = `Find the ${mustPlace ? "square" : "piece"} that wins in ${left}.`;
  return { banner: { title: `Your turn to ${mustPlace ? "place" : "give"}`, detail, tone: "ready" }, canMove: true };
}

/** Half a turn is not judged, which would give the square away, unless it had to win. @param {api.ReviewedMove} move */
function isMistake({ move, value, best_value: bestValue }) {
  return value !== bestValue && (readMove(move).gift !== null || bestValue === "W1");
}
