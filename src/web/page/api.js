// The server's routes, and the shapes of their replies.

/** @typedef {{squares: string[], traits: string[]}} Quarto */
/**
 * @typedef {object} Step The game after one placement or gift.
 * @property {string | null} move
 * @property {string} position
 * @property {number} player Who is to act, or who placed last once the game is over.
 * @property {"ongoing" | "won" | "drawn"} status
 * @property {Quarto[]} quartos
 */
/** @typedef {{game: string, rules: string, steps: Step[]}} Timeline */
/** @typedef {{move: string, square: string | null, give: string | null, value: string}} ValuedMove */
/** @typedef {{value: string, moves: ValuedMove[], line: string[]}} Analysis */
/** @typedef {{move: string, value: string, best: string, best_value: string, blunder: boolean}} ReviewedMove */

/** The server read the request and found fault with it, so asking again is no use. */
export class Refused extends Error {}

/** Well inside the server's limit on an address, which it enforces without giving a reason. */
const LONGEST_ADDRESS = 60_000;

/** @param {string} address @param {RequestInit} options */
async function ask(address, options) {
  if (address.length > LONGEST_ADDRESS) throw new Refused("the text is far too long for one game");
  const response = await fetch(address, options).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (!response || !reply) throw new Error("The server is not answering.");
  if (response.status === 400) throw new Refused(reply.error);
  if (!response.ok) throw new Error(`No answer: ${reply.error}.`);
  return reply;
}

/** @param {object} request @param {AbortSignal} signal */
function post(request, signal) {
  return ask("api", { method: "POST", body: JSON.stringify(request), signal });
}

function randomSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/** Without `rules`, the server's own apply. @param {string} game @param {string} rules @returns {Promise<Timeline>} */
export function timeline(game, rules) {
  return ask(`api/game?${new URLSearchParams({ position: game, ...(rules ? { rules } : {}) })}`, {});
}

/** @param {string} position @param {string} rules @param {AbortSignal} signal @returns {Promise<Analysis>} */
export function analyze(position, rules, signal) {
  return post({ op: "analyze", position, rules }, signal);
}

/** @param {string} game @param {string} rules @param {AbortSignal} signal @returns {Promise<ReviewedMove[]>} */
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
  const query = new URLSearchParams({ placements: String(placements), rules, seed: String(randomSeed()) });
  return (await ask(`api/puzzle?${query}`, { signal })).position;
}
