// Pieces, values and players, as a player would say them.

import { readMove, readValue, turns } from "./notation.js";
import { OPPONENTS, RULES, isAgainstEngine } from "./state.js";
/** @import {Quarto, Step, Trap} from "./api.js" */
/** @import {State} from "./state.js" */

export const ATTRIBUTES = [
  ["light", "dark"],
  ["short", "tall"],
  ["round", "square"],
  ["solid", "hollow"],
];

/** @param {string[]} words */
export function allOf(words) {
  return new Intl.ListFormat("en-GB").format(words);
}

/** @param {string[]} words */
export function anyOf(words) {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words);
}

/** "1 move", or "2 moves". @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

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
  return counted(count, "placement");
}

/** What a move does for its mover: "wins in 3 placements". @param {string} value */
export function valueInWords(value) {
  const { outcome, placements } = readValue(value);
  return outcome === "draw" ? "draws" : `${outcome === "win" ? "wins" : "loses"} in ${placementsInWords(placements)}`;
}

/** The share of a draw's safe-looking replies that lose. It is never rounded to none or all. @param {Trap} trap */
export function shareInWords({ replies, losing }) {
  return `${losing && Math.min(99, Math.max(1, Math.round((100 * losing) / replies)))}%`;
}

/** "row 4", or "the a1–b2 block". @param {string[]} squares In ascending order. */
export function lineInWords([first, second, , last]) {
  if (first[1] === last[1]) return `row ${first[1]}`;
  if (first[0] === last[0]) return `column ${first[0]}`;
  return `the ${first}–${last} ${first[1] === second[1] ? "block" : "diagonal"}`;
}

/** @param {string} words */
export function sentence(words) {
  return `${words[0].toUpperCase()}${words.slice(1)}.`;
}

/** @param {Quarto[]} quartos */
export function quartosInWords(quartos) {
  return quartos.map(({ squares, traits }) => `${squares.join(" ")} are all ${allOf(traits)}`).join("; ");
}

/** @param {State} state @param {number} player */
export function playerName(state, player) {
  if (isAgainstEngine(state)) return player === state.you ? "You" : "Engine";
  return (player === 1 ? state.first : state.second) || `Player ${player}`;
}

/** "Level 2". @param {string} opponent */
export function opponentName(opponent) {
  return OPPONENTS[opponent]?.split(":")[0] ?? opponent;
}

/** "You win", or "Player 1 wins". @param {State} state @param {number} player */
export function wins(state, player) {
  const name = playerName(state, player);
  return name === "You" ? "You win" : `${name} wins`;
}

/** How a game stands, to tell it from others in a list. @param {State} state @param {Step[]} steps @param {string[]} opponents The agents that moved in it. */
export function gameInWords(state, steps, opponents) {
  const [{ status, player }, count] = [steps[steps.length - 1], turns(steps).length];
  const result = { ongoing: "Unfinished", drawn: "A draw", won: wins(state, player) }[status];
  const isFriendly = state.view === "play" && !isAgainstEngine(state);
  const names = !isAgainstEngine(state) && state.first && `${playerName(state, 1)} v ${playerName(state, 2)}`;
  const players = names || (isFriendly ? "Two players" : allOf(opponents.map(opponentName)));
  const parts = [
    count === 0 ? "A position" : `${result}, ${counted(count, "move")}`,
    players,
    rulesInWords(state.rules),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {number} time As the record has it. */
export function dateInWords(time) {
  return time > 0 ? new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }) : "Undated";
}

/** @param {string} rules */
export function rulesInWords(rules) {
  return `${RULES[rules]} rules`;
}

/** The result of best play. @param {State} state @param {number} player @param {string} value For `player`. */
export function verdict(state, player, value) {
  const { outcome, placements } = readValue(value);
  if (outcome === "draw") return "A draw with best play";
  return `${wins(state, outcome === "win" ? player : 3 - player)} in ${placementsInWords(placements)}`;
}
