// Where a game was won or lost: each blunder, what it threw away, and the better move.

import * as api from "../api.js";
import { h } from "../dom.js";
import { completion } from "../explain.js";
import { halves, readMove, readValue, sharedSteps, turns, writeGame } from "../notation.js";
import { moveInWords, playerName, sentence, valueInWords } from "../words.js";
import { chart } from "./chart.js";
import { button, card, control, row, waiting } from "./controls.js";
import { moveLabel } from "./line.js";
/** @import {App} from "../app.js" */
/** @import {Turn} from "../notation.js" */

/** @typedef {api.ReviewedMove & Turn & {number: number}} Blunder */

/** Each turn is judged once, so a game that grows by a move costs one move's search. @type {Map<string, api.ReviewedMove>} */
const judged = new Map();

/** The engine's judgement of the game's moves, or undefined until it is known. @param {App} app */
export function reviewOf({ mainSteps: steps, state: { rules }, requests }) {
  const all = turns(steps);
  const keys = all.map(({ from, move }) => `${rules} ${steps[from].position} ${move}`);
  const first = keys.findIndex((key) => !judged.has(key));
  if (first < 0) return keys.flatMap((key) => judged.get(key) ?? []);
  const rest = writeGame(steps.slice(all[first].from), []);
  requests.run(`review ${rules} ${rest}`, async (signal) => {
    (await api.review(rest, rules, signal)).forEach((move, index) => judged.set(keys[first + index], move));
  });
  return undefined;
}

/** @param {App} app @param {api.ReviewedMove[]} [review] @returns {Blunder[]} */
export function blundersOf(app, review) {
  const judged = review
    ? turns(app.mainSteps).map((turn, index) => ({ ...turn, ...review[index], number: index + 1 }))
    : [];
  return judged.filter(({ blunder }) => blunder);
}

/** The step on show or, in a side line, where it left the game. One that replaces a blunder left from that blunder. @param {App} app @param {Blunder[]} blunders */
export function placeInGame(app, blunders) {
  const left = sharedSteps(app.steps, app.mainSteps) - 1;
  if (!app.state.original) return app.at;
  return blunders.find(({ from, to }) => from <= left && left < to)?.to ?? Math.max(0, left);
}

/** @param {App} app @param {api.ReviewedMove[] | undefined} review */
export function reviewCard(app, review) {
  if (!review) return card("Review", waiting());
  const blunders = blundersOf(app, review);
  const chosen = blunders.find(({ to }) => to >= placeInGame(app, blunders)) ?? blunders.at(-1);
  if (!chosen) return card("Review", chart(app, review), h("p.note", {}, "Nobody has thrown away a win or a draw."));
  const choices = blunders.map((blunder) => {
    const props = { "aria-label": `Blunder on move ${blunder.number}`, "aria-pressed": blunder === chosen };
    return control("button.button", () => app.jumpInGame(blunder.to), props, String(blunder.number));
  });
  return card(
    "Review",
    chart(app, review),
    blunders.length > 1 && h("div.row.blunders", {}, h("span.note", {}, "Blunders on moves"), choices),
    explanation(app, chosen, chosen === blunders.at(-1)),
  );
}

/** "Move 4 was a blunder.", and " You threw away a win." @param {App} app @param {Blunder} blunder @param {boolean} isLast The last is the one that nobody undid. */
export function blunderInWords({ state }, { number, player, best_value: bestValue }, isLast) {
  const lead = isLast ? `The game turned on move ${number}.` : `Move ${number} was a blunder.`;
  return [lead, ` ${playerName(state, player)} threw away a ${readValue(bestValue).outcome}.`];
}

/** @param {App} app @param {Blunder} blunder */
export function betterMoveButton(app, { from, best }) {
  const steps = app.mainSteps;
  const change = { game: writeGame(steps.slice(0, from + 1), halves(best)), at: null, original: writeGame(steps, []) };
  return button("Try the better move", () => app.go(() => change));
}

/** @param {App} app @param {Blunder} blunder @param {boolean} isLast */
function explanation(app, blunder, isLast) {
  const { player, from, to, move, value, best, best_value: bestValue } = blunder;
  const [lead, loss] = blunderInWords(app, blunder, isLast);
  const steps = app.mainSteps;
  const comparison = (/** @type {string} */ name, /** @type {string} */ move, /** @type {string} */ value) => [
    h("dt", {}, name),
    h("dd.move", { title: moveInWords(move) }, moveLabel(move)),
    h("dd", { class: readValue(value).outcome }, valueInWords(value)),
  ];
  const missed = completion(steps[from], readMove(best).square);
  const allowed = steps[to].player !== player && completion(steps[to], steps[to + 1]?.move);
  const isOnShow = !app.state.original && app.at === to;
  return [
    h(
      "p.explanation",
      {},
      h("strong", {}, lead),
      loss,
      missed && ` ${sentence(`it was there at once: ${missed}`)}`,
      allowed && ` ${sentence(`the gift loses at once: ${allowed}`)}`,
    ),
    h("dl.comparison", {}, comparison("Played", move, value), comparison("Better", best, bestValue)),
    !isOnShow &&
      row(
        button("Go to the blunder", () => app.jumpInGame(to)),
        betterMoveButton(app, blunder),
      ),
  ];
}
