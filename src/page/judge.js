// Judges the tries at a puzzle. The puzzle is the game's first position, and the solver is player 1.

import { readMove, turns } from "./notation.js";
/** @import {Analysis, Step} from "./api.js" */

/** @typedef {{to: number, value: string}} Mistake The step that spoilt the try, and what that choice is worth. */

/** @param {Step[]} steps */
export function solverTurns(steps) {
  return turns(steps).filter(({ player }) => player === 1);
}

/**
 * The first choice, of a square or of a piece, that is not as good as the best.
 * @param {Step[]} steps @param {(position: string) => Analysis | undefined} analyse
 * @param {(value: string, best: string) => boolean} isAsGood
 * @returns {Mistake | null | undefined} Undefined while an analysis is missing.
 */
export function firstMistake(steps, analyse, isAsGood) {
  for (const { move, from, to } of solverTurns(steps)) {
    const analysis = analyse(steps[from].position);
    if (!analysis) return undefined;
    const { square, gift } = readMove(move);
    // The moves come best first, and a square is worth as much as its best gift.
    const [best, ...others] = analysis.moves.filter((move) => move.square === square);
    if (!isAsGood(best.value, analysis.value)) return { to: from + 1, value: best.value };
    const { value } = others.find(({ give }) => give === gift) ?? best;
    // A gift's count leaves out the placement before it.
    const worth = square ? value.replace(/\d+/, (count) => String(Number(count) - 1)) : value;
    if (!isAsGood(value, analysis.value)) return { to, value: worth };
  }
  return null;
}
