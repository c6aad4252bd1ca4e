// The player's blunders as puzzles, and when each is due.

/** @import {Book, KeptGame} from "./book.js" */
/** @import {Blunder, Try} from "./entries.js" */

/** @typedef {Blunder & {rules: string, game: KeptGame, last?: Try, due: number}} Mistake `due` is infinite once it is learnt. */

const AFTER_A_MISS_MS = 10 * 60 * 1000;
/** One that was missed and then solved comes back once more, to see whether it has stuck. */
const AFTER_MENDING_MS = 2 * 24 * 60 * 60 * 1000;

/** Each position once, from the latest game to the earliest. @param {Book} book */
export function mistakes(book) {
  /** @type {Map<string, Try[]>} */
  const tries = new Map();
  for (const entry of book.tries("retry")) tries.set(keyOf(entry), [...(tries.get(keyOf(entry)) ?? []), entry]);
  /** @type {Map<string, Mistake>} */
  const all = new Map();
  for (const game of book.games()) {
    for (const blunder of game.blunders ?? []) {
      const found = { ...blunder, rules: game.state.rules, game };
      const own = tries.get(keyOf(found)) ?? [];
      if (!all.has(keyOf(found))) all.set(keyOf(found), { ...found, last: own.at(-1), due: dueTime(own) });
    }
  }
  return [...all.values()];
}

/** @param {{rules: string, position: string}} place */
function keyOf({ rules, position }) {
  return `${rules} ${position}`;
}

/** @param {Try[]} tries */
function dueTime(tries) {
  const [last, before] = tries.toReversed();
  if (!last) return 0;
  if (!last.isSolved) return last.time + AFTER_A_MISS_MS;
  return before && !before.isSolved ? last.time + AFTER_MENDING_MS : Infinity;
}

/** @param {Book} book */
export function dueMistakes(book) {
  return mistakes(book).filter(({ due }) => due <= Date.now());
}

/** @param {Book} book @param {{rules: string, position: string}} place */
export function findMistake(book, place) {
  return mistakes(book).find((mistake) => keyOf(mistake) === keyOf(place));
}

/** The next blunder of a game that is being retried whole, or else any that is due. @param {Book} book @param {Mistake | undefined} current @param {string} wholeGame Its id. */
export function nextMistake(book, current, wholeGame) {
  const game = current && book.games().find(({ id }) => id === wholeGame);
  const blunders = game?.blunders ?? [];
  const index = blunders.findIndex(({ position }) => position === current?.position);
  if (game && index >= 0 && blunders[index + 1])
    return findMistake(book, { ...blunders[index + 1], rules: game.state.rules });
  return dueMistakes(book).find((mistake) => !current || keyOf(mistake) !== keyOf(current));
}

/**
 * Only a puzzle's first try counts. A mistake is solved only when it is due, or its answer would still be fresh.
 * @param {Book} book @param {Omit<Try, "id" | "time">} made
 */
export function keepTry(book, made) {
  const time = Date.now();
  const id = `${made.kind} ${keyOf(made)}${made.kind === "retry" ? ` ${time}` : ""}`;
  const mistake = findMistake(book, made);
  const isNews = mistake && (mistake.due <= time || (!made.isSolved && mistake.last?.isSolved));
  if (made.kind === "puzzle" ? !book.has(id) : isNews) book.put({ ...made, id, time });
}
