// The engine's requests, and the shapes of their replies.

import { ask } from "./link.js";
/** @import {Question} from "./requests.js" */

/** @typedef {{squares: string[], traits: string[]}} Quarto */
/** @typedef {{squares: string[], square: string, pieces: string[]}} Threat A line that any of `pieces` completes. */
/**
 * @typedef {object} Step The game after one placement or gift.
 * @property {string | null} move
 * @property {string} position
 * @property {number} player Who is to act, or who placed last once the game is over.
 * @property {"ongoing" | "won" | "drawn"} status
 * @property {Quarto[]} quartos
 * @property {Threat[]} threats
 */
/** @typedef {{game: string, rules: string, players?: (string | null)[], steps: Step[]}} Timeline */
/** @typedef {{move: string, square: string | null, give: string | null, value: string}} ValuedMove */
/** @typedef {{value: string, moves: ValuedMove[], line: string[]}} Analysis */
/** @typedef {{move: string, value: string, best: string, best_value: string, blunder: boolean}} ReviewedMove */
/** @typedef {{move: string, replies: number, losing: number}} Trap A drawing move, its safe-looking replies, and those that lose. */

/** The engine read the request and found fault with it, so asking again is no use. */
export class Refused extends Error {}

/** The codes of faults that are not the request's. */
const ENGINE_FAULTS = ["bad_table", "busy", "forbidden", "internal", "too_slow"];

/** @param {{op: string} & Record<string, unknown>} request @param {AbortSignal} [signal] */
async function post(request, signal) {
  const reply = await ask(request, signal);
  if (!reply.error) return reply;
  if (reply.code === "too_long" && request.op === "game") throw new Refused("the text is far too long for one game");
  throw ENGINE_FAULTS.includes(reply.code) ? new Error(`No answer: ${reply.error}.`) : new Refused(reply.error);
}

function randomSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/** Without `rules`, the engine's own apply. @param {string} game @param {string} rules @returns {Question<Timeline>} */
export function timeline(game, rules) {
  const ask = (/** @type {AbortSignal=} */ signal) =>
    post({ op: "game", position: game, rules: rules || undefined }, signal);
  return { key: `game ${rules} ${game}`, ask };
}

/** For text that may name its own rules. @param {string} text @param {string} rules @returns {Question<Timeline>} */
export function reading(text, rules) {
  const ask = (/** @type {AbortSignal=} */ signal) =>
    post({ op: "game", position: text, default_rules: rules || undefined }, signal);
  return { key: `read ${rules} ${text}`, ask };
}

/** @param {string} position @param {string} rules @returns {Question<Analysis>} */
export function analysis(position, rules) {
  return { key: `analyze ${rules} ${position}`, ask: (signal) => post({ op: "analyze", position, rules }, signal) };
}

/** Hardest to hold first. @param {string} position @param {string} rules @returns {Question<Trap[]>} */
export function traps(position, rules) {
  const ask = async (/** @type {AbortSignal=} */ signal) =>
    (await post({ op: "traps", position, rules }, signal)).moves;
  return { key: `traps ${rules} ${position}`, ask, isQuiet: true };
}

/** The winner's move, by position. @param {string} position @param {string} rules @returns {Question<Record<string, string>>} */
export function strategy(position, rules) {
  const ask = async (/** @type {AbortSignal=} */ signal) =>
    (await post({ op: "prove", position, rules }, signal)).strategy;
  return { key: `prove ${rules} ${position}`, ask };
}

/** @param {string} game @param {string} rules @param {AbortSignal} [signal] @returns {Promise<ReviewedMove[]>} */
export async function review(game, rules, signal) {
  return (await post({ op: "review", position: game, rules }, signal)).moves;
}

/**
 * @param {string} position @param {string} rules @param {string} agent @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export async function move(position, rules, agent, signal) {
  return (await post({ op: "move", position, rules, agent, seed: randomSeed(), time_ms: 2500 }, signal)).move;
}

/** @param {number} placements @param {string} rules @param {AbortSignal} signal @returns {Promise<string>} */
export async function puzzle(placements, rules, signal) {
  return (await post({ op: "puzzle", placements, rules, seed: randomSeed() }, signal)).position;
}
