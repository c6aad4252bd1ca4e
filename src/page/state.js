// All that one screen shows, and its spelling as an address. People keep links, so these names never change.

import { hasMoves } from "./notation.js";

/**
 * @typedef {object} State
 * @property {string} view
 * @property {string} rules Empty until the engine has named its default.
 * @property {string} game A position or a game.
 * @property {number | null} at The placements and gifts that are on show; null for all of them.
 * @property {string} opponent An agent or `friend`; empty where the players are unknown.
 * @property {number} you Which player faces the engine. Player 1 acts first.
 * @property {string} first The name of player 1, where a pasted game has one.
 * @property {string} second
 * @property {boolean} hints
 * @property {string} original While another line is being tried, the game that it left.
 * @property {boolean} answer Whether the puzzle has been given up.
 */

/** @type {Record<string, string>} */
export const VIEWS = {
  play: "Play",
  analyse: "Analyse",
  puzzle: "Puzzles",
  retry: "Your mistakes",
  defend: "Try a defence",
  record: "Record",
  setup: "Set up",
  rules: "Rules",
};

/** @type {Record<string, string>} */
export const RULES = { classic: "Classic", squares: "Squares" };

export const USUAL_OPPONENT = "level:2";

export const LONGEST_NAME = 64;

/** @type {Record<string, string>} */
export const OPPONENTS = {
  "level:1": "Level 1: beginner",
  "level:2": "Level 2: casual",
  "level:3": "Level 3: keen",
  "level:4": "Level 4: strong",
  "level:5": "Level 5: expert",
  perfect: "Perfect: never loses",
  friend: "A friend here",
};

/** @type {State} */
export const BLANK = {
  view: "play",
  rules: "",
  game: "start",
  at: null,
  opponent: "",
  you: 1,
  first: "",
  second: "",
  hints: false,
  original: "",
  answer: false,
};

/** A parameter that makes no sense gets its default and a complaint. @param {string} search */
export function readAddress(search) {
  const query = new URLSearchParams(search);
  /** @type {string[]} */
  const complaints = [];
  /** @param {string} name @param {string[]} choices @param {string} [wanted] */
  const oneOf = (name, choices, wanted = `one of ${choices.join(", ")}`) => {
    const text = query.get(name);
    if (text === null || choices.includes(text)) return text;
    complaints.push(`“${name}” must be ${wanted}`);
    return null;
  };
  const at = oneOf("at", [...Array(33).keys()].map(String), "a number from 0 to 32");
  /** @type {State} */
  const state = {
    view: oneOf("view", Object.keys(VIEWS)) ?? BLANK.view,
    rules: oneOf("rules", Object.keys(RULES)) ?? "",
    game: query.get("game") || BLANK.game,
    at: at === null ? null : Number(at),
    opponent: oneOf("opponent", Object.keys(OPPONENTS)) ?? "",
    you: Number(oneOf("you", ["1", "2"]) ?? BLANK.you),
    first: (query.get("first") ?? "").slice(0, LONGEST_NAME),
    second: (query.get("second") ?? "").slice(0, LONGEST_NAME),
    hints: oneOf("hints", ["0", "1"]) === "1",
    original: query.get("original") ?? "",
    answer: oneOf("answer", ["0", "1"]) === "1",
  };
  return { state, complaints };
}

/** A stored address, unless it is junk. @param {string} address */
export function trustedState(address) {
  const { state, complaints } = readAddress(address);
  return state.rules && complaints.length === 0 ? state : null;
}

/** @param {State} state */
export function writeAddress(state) {
  const query = new URLSearchParams();
  for (const name of /** @type {(keyof State)[]} */ (Object.keys(BLANK))) {
    const value = state[name];
    if (name === "view" || value !== BLANK[name]) query.set(name, value === true ? "1" : String(value));
  }
  // Both are safe in a query, and a game is easier to read with them.
  return `?${String(query).replaceAll("%3A", ":").replaceAll("%2F", "/")}`;
}

/** @param {{opponent: string}} state */
export function isAgainstEngine({ opponent }) {
  return opponent !== "" && opponent !== "friend";
}

/** Whether nothing has happened but, perhaps, the engine's first gift. @param {State} state */
export function isUntouched({ game, opponent, you }) {
  return game === BLANK.game || (isAgainstEngine({ opponent }) && you === 2 && /^:\w$/.test(game));
}

/** Whether a game is an earlier one, by the same players, with or without more moves. @param {State} later @param {State} earlier */
export function continues(later, earlier) {
  const sides = (/** @type {State} */ state) =>
    isAgainstEngine(state) ? state.you : JSON.stringify([state.first, state.second]);
  const isSameContest = later.rules === earlier.rules && sides(later) === sides(earlier);
  const [long, short] = [later.game, earlier.game];
  const isLonger =
    short === BLANK.game
      ? long.startsWith(":")
      : long.startsWith(short) && /^[ :]/.test(long.slice(short.length)) && hasMoves(long);
  return later.view === earlier.view && isSameContest && (long === short || isLonger);
}
