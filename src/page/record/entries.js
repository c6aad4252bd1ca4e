// What the record holds. Entries come from storage and from files, so each is checked before it is used.

import { RULES, trustedState } from "../state.js";

/** @typedef {{position: string, move: string, number: number}} Blunder `position` is the one before the move. */
/**
 * @typedef {object} Game
 * @property {"game"} kind
 * @property {string} id It stays the same as the game grows.
 * @property {number} time Of its last move, in milliseconds since 1970. An undated game has 0 or less.
 * @property {string} address
 * @property {string} summary
 * @property {boolean} isOver
 * @property {string[]} movers Who made each placement and gift in this browser: `you`, an agent, or nobody.
 * @property {boolean} isAided By hints or a take-back.
 * @property {string} result `win`, `draw` or `loss`, if it counts towards the player's results.
 * @property {Blunder[] | null} blunders The player's, once it has been reviewed.
 */
/**
 * @typedef {object} Try
 * @property {"puzzle" | "retry"} kind
 * @property {string} id
 * @property {number} time
 * @property {string} rules
 * @property {string} position
 * @property {number} length The placements that its win takes, or 0.
 * @property {boolean} isSolved With no wrong choice and no hints.
 */
/** @typedef {Game | Try} Entry */
/** @typedef {(value: any) => boolean} Check */

export const RESULTS = ["win", "draw", "loss"];

/** @type {Check} */
const isText = (value) => typeof value === "string" && value.length <= 2000;
/** @type {Check} */
const isFlag = (value) => typeof value === "boolean";
/** @type {Check} */
const isTime = (value) => Number.isInteger(value) && !Number.isNaN(new Date(value).getTime());
/** @type {Check} */
const isCount = (value) => Number.isInteger(value) && value >= 0 && value <= 17;
/** @type {(pattern: RegExp) => Check} */
const isLike = (pattern) => (value) => isText(value) && pattern.test(value);
/** @type {(check: Check) => Check} */
const isListOf = (check) => (value) => Array.isArray(value) && value.length <= 32 && value.every(check);
const isPosition = isLike(/^([\da-f.]{4}\/){3}[\da-f.]{4}(:[\da-f])?$/);

const BLUNDER = { position: isPosition, move: isLike(/^(?!$)([a-d][1-4])?(:[\da-f])?$/), number: isCount };

/** @type {Record<string, Check>} */
const GAME = {
  id: isText,
  time: isTime,
  address: (value) => isText(value) && ["play", "analyse"].includes(trustedState(value)?.view ?? ""),
  summary: isText,
  isOver: isFlag,
  movers: isListOf(isText),
  isAided: isFlag,
  result: (value) => value === "" || RESULTS.includes(value),
  blunders: (value) => value === null || isListOf((blunder) => !badField(blunder, BLUNDER))(value),
};

/** @type {Record<string, Check>} */
const TRY = {
  kind: (value) => value === "puzzle" || value === "retry",
  id: isText,
  time: isTime,
  rules: (value) => Object.keys(RULES).includes(value),
  position: isPosition,
  length: isCount,
  isSolved: isFlag,
};

/** The name of a field that keeps something from being an entry, if there is one. @param {any} entry */
export function fault(entry) {
  return badField(entry, entry?.kind === "game" ? GAME : TRY);
}

/** @param {any} value @param {Record<string, Check>} checks */
function badField(value, checks) {
  return Object.keys(checks).find((name) => !checks[name](value?.[name]));
}
