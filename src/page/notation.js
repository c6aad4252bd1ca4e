// Reads and writes the engine's standard spelling. What is legal is the engine's business.

/** @import {Step} from "./api.js" */
/** @typedef {{cells: (string | null)[], hand: string | null}} Layout */
/** @typedef {{move: string, player: number, from: number, to: number}} Turn `from` and `to` index the steps. */

export const EMPTY_BOARD = "..../..../..../....";
export const PIECES = [..."0123456789abcdef"];
export const SQUARES = [..."1234"].flatMap((row) => [..."abcd"].map((column) => column + row));

/** @param {string} position @returns {Layout} */
export function readPosition(position) {
  const [rows, hand] = position.split(":");
  return { cells: [...rows.replaceAll("/", "")].map((cell) => (cell === "." ? null : cell)), hand: hand ?? null };
}

/** @param {Layout} layout */
export function writePosition({ cells, hand }) {
  const text = cells.map((cell, index) => (index > 0 && index % 4 === 0 ? "/" : "") + (cell ?? ".")).join("");
  return hand ? `${text}:${hand}` : text;
}

/** The pieces that are neither on the board nor in hand. @param {string} position */
export function piecesLeft(position) {
  return PIECES.filter((piece) => !position.includes(piece));
}

/** @param {string} game */
export function hasMoves(game) {
  return game.startsWith(":") || game.includes(" moves ");
}

/** @param {string} move */
export function readMove(move) {
  const [square, gift] = move.split(":");
  return { square: square || null, gift: gift ?? null };
}

/** Where a legal move leads. @param {string} position @param {string} move */
export function positionAfter(position, move) {
  const [{ cells, hand }, { square, gift }] = [readPosition(position), readMove(move)];
  return writePosition({ cells: cells.map((cell, index) => (SQUARES[index] === square ? hand : cell)), hand: gift });
}

/** `b3:5` as `b3` and `:5`. @param {string} move */
export function halves(move) {
  return move.split(/(?=:)/);
}

/** @param {Step[]} steps */
export function placedSquares(steps) {
  return steps.flatMap(({ move }) => readMove(move ?? "").square ?? []);
}

/** The game of some steps, followed by more moves. @param {Step[]} steps @param {string[]} more */
export function writeGame(steps, more) {
  return [steps[0].position, "moves", ...steps.slice(1).map((step) => step.move), ...more].join(" ");
}

/** The steps grouped as the move list shows them, and as a review counts them. @param {Step[]} steps */
export function turns(steps) {
  /** @type {Turn[]} */
  const all = [];
  steps.slice(1).forEach(({ move }, from) => {
    const [player, last] = [steps[from].player, all.at(-1)];
    if (last?.player === player) Object.assign(last, { move: last.move + move, to: from + 1 });
    else all.push({ move: move ?? "", player, from, to: from + 1 });
  });
  return all;
}

/** How many steps two games have in common. @param {Step[]} one @param {Step[]} other */
export function sharedSteps(one, other) {
  const index = one.findIndex(({ position }, index) => position !== other[index]?.position);
  return index < 0 ? one.length : index;
}

/** @param {string} value */
export function readValue(value) {
  /** @type {"win" | "draw" | "loss"} */
  const outcome = value.startsWith("W") ? "win" : value.startsWith("L") ? "loss" : "draw";
  return { outcome, placements: Number(value.slice(1)) };
}
