// The table during a game: it says whose turn it is, and turns a choice of square or piece into a move.

import { placedSquares, readPosition } from "../notation.js";
import { pieceInWords, playerName, quartosInWords, wins } from "../words.js";
import { table } from "./table.js";
/** @import {App} from "../app.js" */
/** @import {Table} from "./table.js" */

/** @param {App} app @param {{canMove: boolean, showsHints: boolean, banner?: Table["banner"]}} options */
export function gameTable(app, { canMove, showsHints, banner }) {
  const { step } = app;
  const { hand } = readPosition(step.position);
  const isOpen = canMove && step.status === "ongoing";
  const play = (/** @type {string} */ move) => () => app.busy || app.play([move]);
  const lastSquare = placedSquares(app.steps.slice(0, app.at + 1)).at(-1);
  return table({
    step,
    banner: banner ?? turnBanner(app, isOpen, lastSquare),
    lastSquare,
    hints: showsHints ? (isOpen && app.analysis()?.moves) || [] : undefined,
    onSquare: (square, piece) => isOpen && hand !== null && !piece && play(square),
    onPiece: (piece) => isOpen && hand === null && play(`:${piece}`),
  });
}

/** @param {App} app @param {boolean} isOpen @param {string | undefined} lastSquare */
function turnBanner({ state, step }, isOpen, lastSquare) {
  if (step.status === "drawn") return { title: "A draw", detail: "The board is full, with no Quarto.", tone: "over" };
  if (step.status === "won") {
    return { title: `Quarto! ${wins(state, step.player)}`, detail: `${quartosInWords(step.quartos)}.`, tone: "over" };
  }
  const { hand } = readPosition(step.position);
  const [name, other] = [playerName(state, step.player), playerName(state, 3 - step.player)];
  const title = `${name === "You" ? "Your turn" : name} to ${hand ? "place" : "give"}`;
  const receiver = { You: "you", Engine: "the engine" }[other] ?? other;
  const detail = hand
    ? `The piece is ${pieceInWords(hand).replaceAll(" ", ", ")}.${lastSquare ? ` Last\u00a0move:\u00a0${lastSquare}.` : ""}`
    : `${isOpen ? "Choose" : "It chooses"} a piece for ${receiver} to place.`;
  return { title, detail, tone: isOpen ? "ready" : "" };
}
