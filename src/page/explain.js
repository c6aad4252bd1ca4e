// Why a game ends as it does, from the threats and the lines that the engine names.

import { SQUARES, piecesLeft, readMove, readPosition, turns } from "./notation.js";
import { allOf, anyOf, lineInWords, moveInWords, pieceInWords, quartosInWords, sentence, traits } from "./words.js";
/** @import {Quarto, Step} from "./api.js" */

/** @typedef {{squares: string[], square: string, trait: string}} Danger A line of three pieces, and a trait that they share. */

/** Each way in which one of some pieces would complete a line. @param {Step} step @param {string[]} pieces @returns {Danger[]} */
function dangers({ position, threats }, pieces) {
  const { cells } = readPosition(position);
  return threats.flatMap(({ squares, square }) => {
    const placed = squares.flatMap((other) => cells[SQUARES.indexOf(other)] ?? []);
    const shared = traits(placed[0]).filter((trait) => having(trait, placed).length === placed.length);
    return shared.filter((trait) => having(trait, pieces).length > 0).map((trait) => ({ squares, square, trait }));
  });
}

/** @param {string} trait @param {string[]} pieces */
function having(trait, pieces) {
  return pieces.filter((piece) => traits(piece).includes(trait));
}

/** "row 4 (all tall) or column a (all dark or hollow)". @param {Danger[]} dangers @param {(words: string[]) => string} join */
function dangersInWords(dangers, join) {
  const lines = [...new Set(dangers.map(({ squares }) => lineInWords(squares)))];
  const traitsOf = (/** @type {string} */ line) =>
    dangers.filter(({ squares }) => lineInWords(squares) === line).map(({ trait }) => trait);
  return join(lines.map((line) => `${line} (all ${join(traitsOf(line))})`));
}

/** The lines that the piece in hand completes on one square. @param {Step} step @param {string | null} [square] It comes first, if the piece wins there. */
export function winsAtOnce(step, square) {
  const all = dangers(step, [readPosition(step.position).hand ?? []].flat());
  const chosen = all.find((danger) => danger.square === square) ?? all[0];
  return all.filter((danger) => danger.square === chosen.square);
}

/** "the dark tall round solid piece on a4 completes row 4 (all tall)", if it wins. @param {Step} step @param {string | null} [square] */
export function completion(step, square) {
  const [lines, { hand }] = [winsAtOnce(step, square), readPosition(step.position)];
  if (!hand || lines.length === 0) return "";
  return `the ${pieceInWords(hand)} piece on ${lines[0].square} completes ${dangersInWords(lines, allOf)}`;
}

/**
 * Where a piece must be given and none is safe, a few dangers that between them take every piece. Otherwise none.
 * @param {Step} step @param {Quarto[]} [shown] The lines that will light up, which come first.
 */
export function trap(step, shown = []) {
  if (readPosition(step.position).hand) return [];
  const pieces = piecesLeft(step.position);
  const all = dangers(step, pieces);
  const needed = all.filter(({ squares, trait }) =>
    shown.some((quarto) => String(quarto.squares) === String(squares) && quarto.traits.includes(trait)),
  );
  const untaken = () => pieces.filter((piece) => !needed.some(({ trait }) => traits(piece).includes(trait)));
  for (let left = untaken(); left.length > 0; left = untaken()) {
    const taken = (/** @type {Danger} */ { trait }) => having(trait, left).length;
    const [best] = all.toSorted((a, b) => taken(b) - taken(a));
    if (!best || taken(best) === 0) return [];
    needed.push(best);
  }
  return needed;
}

/** "every piece left completes row 4 (all tall) or column a (all dark)", if so. @param {Step} step @param {Quarto[]} [shown] */
export function noSafeGift(step, shown) {
  const lines = trap(step, shown);
  return lines.length > 0 ? `every piece left completes ${dangersInWords(lines, anyOf)}` : "";
}

/** Why the last gift of a won game could not be helped, if it could not. @param {Step[]} steps */
function whyForced(steps) {
  const [giving, last] = [steps.at(-3), steps[steps.length - 1]];
  const reason = giving && last.status === "won" && noSafeGift(giving, last.quartos);
  if (!reason) return "";
  const { square } = readMove(giving.move ?? "");
  return sentence(square ? `after ${square}, ${reason}` : reason);
}

/** How a finished line of play ends. @param {Step[]} steps At least two. */
export function ending(steps) {
  const [placing, last] = steps.slice(-2);
  if (last.status === "drawn") return "The board fills with no Quarto.";
  return whyForced(steps) || sentence(completion(placing, last.move));
}

/**
 * What to say of one step of a line that is being played out: its move, or at the end its result.
 * @param {Step[]} steps @param {number} at @param {[string, string]} leads The words before each player's move.
 */
export function narration(steps, at, leads) {
  const { status, quartos } = steps[at];
  if (status === "drawn") return ending(steps);
  if (status === "won") return `${quartosInWords(quartos)}. ${whyForced(steps)}`.trim();
  const turn = turns(steps.slice(0, at + 1)).at(-1);
  return turn ? sentence(leads[turn.player - 1] + moveInWords(turn.move)) : "";
}

/** Why no game reaches a position, if that is because of its finished lines. @param {Step} step */
export function whyImpossible({ quartos }) {
  const lines = quartos.map(({ squares }) => squares);
  if (lines.length < 2 || lines[0].some((square) => lines.every((line) => line.includes(square)))) return "";
  const names = allOf(lines.map(lineInWords));
  return `${names} are finished lines that no one move completes, and a game ends at its first`;
}
