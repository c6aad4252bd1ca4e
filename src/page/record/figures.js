// The record in numbers.

import { OPPONENTS } from "../state.js";
import { RESULTS } from "./entries.js";
/** @import {Book} from "./book.js" */

/** By the length of the win. @param {Book} book */
export function puzzleCounts(book) {
  const tries = book.tries("puzzle");
  const lengths = [...new Set([1, 3, 5, 7, ...tries.map(({ length }) => length)])].sort((a, b) => a - b);
  return lengths.map((length) => {
    const own = tries.filter((entry) => entry.length === length);
    return { length, solved: own.filter(({ isSolved }) => isSolved).length, tried: own.length };
  });
}

/** Puzzles solved in a row. @param {Book} book */
export function streak(book) {
  let [current, best] = [0, 0];
  for (const { isSolved } of book.tries("puzzle")) {
    current = isSolved ? current + 1 : 0;
    best = Math.max(best, current);
  }
  return { current, best };
}

/** Days in a row with a move or a try, up to today or yesterday. @param {Book} book */
export function daysInARow(book) {
  const active = [...book.tries(), ...book.games("play").filter(({ movers }) => movers.some(Boolean))];
  const days = new Set(active.map(({ time }) => new Date(time).toDateString()));
  const day = new Date();
  const goBack = () => day.setDate(day.getDate() - 1);
  if (!days.has(day.toDateString())) goBack();
  let count = 0;
  for (; days.has(day.toDateString()); goBack()) count += 1;
  return count;
}

/** Wins, draws and losses against each level that has been played. @param {Book} book */
export function resultsByLevel(book) {
  const counted = book.games("play").filter(({ result }) => result);
  return Object.keys(OPPONENTS).flatMap((opponent) => {
    const games = counted.filter(({ movers }) => movers.includes(opponent));
    const counts = RESULTS.map((wanted) => games.filter(({ result }) => result === wanted).length);
    return games.length > 0 ? { opponent, counts } : [];
  });
}

/** Of each game that counts, earliest first. @param {Book} book */
export function blunderCounts(book) {
  const games = book.games("play").toReversed();
  return games.flatMap(({ result, blunders, time }) => (result && blunders ? { time, count: blunders.length } : []));
}
