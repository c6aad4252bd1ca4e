// The table during a game: it says whose turn it is, and turns a choice of square or piece into a move.

import { h } from "../dom.js";
import { whyImpossible } from "../explain.js";
import { SQUARES, piecesLeft, placedSquares, readPosition } from "../notation.js";
import { OPPONENTS, isAgainstEngine } from "../state.js";
import { pieceInWords, playerName, quartosInWords, sentence, wins } from "../words.js";
import { trapsOf } from "./draws.js";
import { table } from "./table.js";
/** @import {App, Manner} from "../app.js" */
/** @import {Banner, Table} from "./table.js" */

/**
 * @typedef {object} Play
 * @property {() => boolean} canMove
 * @property {() => unknown} [afterMove] An action that follows each choice.
 * @property {boolean} showsHints
 * @property {Manner["history"]} [history]
 */

/**
 * @param {App} app
 * @param {Play & Partial<Table>} options
 */
export function gameTable(app, { canMove, afterMove, showsHints, history, ...looks }) {
  const isMovable = () => app.step.status === "ongoing" && canMove();
  const isOpen = (/** @type {string} */ choice) => isOnOffer(app.step.position, choice) && isMovable();
  const pick = (/** @type {string} */ choice) => {
    // A choice may follow one of the player's own that is still on its way, but not a reply that is yet to be seen.
    const follows = app.actions.isBusy && app.actions.queue.every(({ isAutomatic }) => !isAutomatic);
    if (!isOpen(choice) && !follows) return;
    const move = SQUARES.includes(choice) ? choice : `:${choice}`;
    void app.go(() => isOpen(choice) && app.playing([move]), { choice, history });
    if (afterMove) void app.act(afterMove);
  };
  const isHinted = showsHints && isMovable();
  return table(app, {
    heading: players(app),
    banner: turnBanner(app, isMovable()),
    lastSquare: lastSquare(app),
    hints: showsHints ? (isHinted && app.analysis()?.moves) || [] : undefined,
    traps: isHinted ? trapsOf(app) : [],
    isOpen,
    pick,
    ...looks,
  });
}

/** @param {App} app */
function players({ state }) {
  const isEngine = isAgainstEngine(state);
  const [name, manner] = isEngine ? OPPONENTS[state.opponent].split(/(?=:)/) : [playerName(state, 2)];
  return [
    h("b", {}, isEngine ? "You" : playerName(state, 1)),
    " v ",
    h("b", {}, name),
    manner && h("span.wordy", {}, manner),
  ];
}

/** @param {App} app @param {boolean} isMovable @returns {Banner} */
export function turnBanner(app, isMovable) {
  const { state, step } = app;
  if (step.status === "drawn") return { title: "A draw", detail: "The board is full, with no Quarto.", tone: "over" };
  if (step.status === "won") {
    const fault = whyImpossible(step);
    if (fault) return { title: "No game ends like this", detail: sentence(fault), tone: "wrong" };
    // A position alone does not say who placed last.
    const title = app.at > 0 ? `Quarto! ${wins(state, step.player)}` : "Quarto!";
    return { title, detail: `${quartosInWords(step.quartos)}.`, tone: "over" };
  }
  const { hand } = readPosition(step.position);
  const [name, other] = [playerName(state, step.player), playerName(state, 3 - step.player)];
  const title = `${name === "You" ? "Your turn" : name} to ${hand ? "place" : "give"}`;
  const receiver = { You: "you", Engine: "the engine" }[other] ?? other;
  const last = lastSquare(app);
  const detail = hand
    ? `The piece is ${pieceInWords(hand).replaceAll(" ", ", ")}.${last ? ` Last\u00a0move:\u00a0${last}.` : ""}`
    : `${isMovable ? "Choose" : "It chooses"} a piece for ${receiver} to place.`;
  return { title, detail, tone: isMovable ? "ready" : "" };
}

/** @param {App} app */
function lastSquare({ steps, at }) {
  return placedSquares(steps.slice(0, at + 1)).at(-1);
}

/** @param {string} position @param {string} choice */
function isOnOffer(position, choice) {
  const { cells, hand } = readPosition(position);
  return hand ? cells[SQUARES.indexOf(choice)] === null : piecesLeft(position).includes(choice);
}
