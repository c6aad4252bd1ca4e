// Pieces, values and players, as a player would say them.

import { readMove, readValue } from "./notation.js";
/** @import {Quarto} from "./api.js" */
/** @import {State} from "./state.js" */

export const ATTRIBUTES = [
  ["light", "dark"],
  ["short", "tall"],
  ["round", "square"],
  ["solid", "hollow"],
];

/** @param {string} piece */
export function traits(piece) {
  return ATTRIBUTES.map((pair, bit) => pair[(parseInt(piece, 16) >> bit) & 1]);
}

/** @param {string} piece */
export function pieceInWords(piece) {
  return traits(piece).join(" ");
}

/** @param {string} move */
export function moveInWords(move) {
  const { square, gift } = readMove(move);
  return [square && `place on ${square}`, gift && `give ${pieceInWords(gift)}`].filter(Boolean).join(", ");
}

/** @param {number} count */
export function placementsInWords(count) {
  return count === 1 ? "1 placement" : `${count} placements`;
}

/** What a move does for its mover: "wins in 3 placements". @param {string} value */
export function valueInWords(value) {
  const { outcome, placements } = readValue(value);
  return outcome === "draw" ? "draws" : `${outcome === "win" ? "wins" : "loses"} in ${placementsInWords(placements)}`;
}

/** @param {Quarto[]} quartos */
export function quartosInWords(quartos) {
  const list = new Intl.ListFormat("en-GB");
  return quartos.map(({ squares, traits }) => `${squares.join(" ")} are all ${list.format(traits)}`).join("; ");
}

/** @param {State} state @param {number} player */
export function playerName({ opponent, you }, player) {
  if (!opponent || opponent === "friend") return `Player ${player}`;
  return player === you ? "You" : "Engine";
}

/** "You win", or "Player 1 wins". @param {State} state @param {number} player */
export function wins(state, player) {
  const name = playerName(state, player);
  return name === "You" ? "You win" : `${name} wins`;
}

/** The result of best play. @param {State} state @param {number} player @param {string} value For `player`. */
export function verdict(state, player, value) {
  const { outcome, placements } = readValue(value);
  if (outcome === "draw") return "A draw with best play";
  return `${wins(state, outcome === "win" ? player : 3 - player)} in ${placementsInWords(placements)}`;
}
