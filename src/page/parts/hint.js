// What a square or a piece is worth, as a badge and in words.

import { h } from "../dom.js";
import { readMove, readValue } from "../notation.js";
import { shareInWords, valueInWords } from "../words.js";
/** @import {Trap, ValuedMove} from "../api.js" */

/** A choice is worth as much as the best move that begins with it. @param {{hints?: ValuedMove[], traps?: Trap[]}} moves @param {string} choice */
export function hintFor({ hints = [], traps = [] }, choice) {
  const valueOf = (/** @type {string | null} */ choice) => hints.find((move) => firstChoice(move) === choice)?.value;
  const [value, trap] = [valueOf(choice), traps.find((trap) => firstChoice(trap) === choice)];
  if (!value) return null;
  const { outcome, placements } = readValue(value);
  // The fastest win always stands out, and the slowest loss does unless every choice is as bad.
  const differs = hints.some((move) => valueOf(firstChoice(move)) !== value);
  const isFirst = value === hints[0].value && (outcome === "win" || (outcome === "loss" && differs));
  const share = trap && shareInWords(trap);
  const isHardest = share && share === shareInWords(traps[0]);
  const verb = { win: "win", draw: "draw", loss: "lose" }[outcome];
  // A narrow tray has room only for "win 3", "draw" or "40%".
  const wordy = (/** @type {string} */ text) => h("span.wordy", {}, text);
  const text = share
    ? [wordy("draws "), h("span", {}, share)]
    : [verb, wordy("s"), placements > 0 && " ", placements > 0 && h("span", {}, wordy("in "), String(placements))];
  return {
    words: share ? `draws, and ${share} of the safe-looking replies lose` : valueInWords(value),
    badge: h(`span.hint.${outcome}`, { class: (isFirst || isHardest) && "best" }, h("span", {}, text)),
  };
}

/** @param {{move: string}} move */
function firstChoice({ move }) {
  const { square, gift } = readMove(move);
  return square ?? gift;
}
