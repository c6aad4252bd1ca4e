// How a game enters the record, and whom it is credited to.

import { EMPTY_BOARD, turns } from "../notation.js";
import { continues, isAgainstEngine, isUntouched, writeAddress } from "../state.js";
import { gameInWords } from "../words.js";
/** @import {ReviewedMove, Step} from "../api.js" */
/** @import {State} from "../state.js" */
/** @import {Book, KeptGame} from "./book.js" */

/** @typedef {{game: string, from: number, isTakeBack: boolean, mover: string}} Move The game before it, and the step that it follows. */

export const YOU = "you";

/** The record's entry for just this game. @param {Book} book @param {State} state */
export function findGame(book, state) {
  const main = mainLine(state);
  return book.games(state.view).find((kept) => kept.state.game === main.game && continues(main, kept.state));
}

/**
 * A game takes the place of its own earlier stages, and of an unfinished one whose last moves it took back.
 * @param {Book} book @param {State} shown @param {Step[]} steps @param {Move} [move] What has just led to it.
 */
export function keepGame(book, shown, steps, move) {
  const [state, same] = [mainLine(shown), findGame(book, shown)];
  if (isUntouched(state)) return;
  if (shown.hints || state.view === "analyse") markAided(book, state);
  if (!move && latestStage(book, state)) return;
  const before = move && latestStage(book, { ...state, game: move.game });
  const isOwnStage = before?.state.game === move?.game;
  const stages = book
    .games(state.view)
    .filter((kept) => (kept === before && isOwnStage) || continues(state, kept.state));
  for (const stage of stages) if (!stage.isOver) book.remove(stage);
  if (same?.isOver) return;

  const movers = moversOf(state, steps, before, move);
  const isAided = shown.hints || Boolean(before?.isAided || move?.isTakeBack || (before && !isOwnStage));
  const opponents = [...new Set(movers)].filter((mover) => mover && mover !== YOU);
  const { status, player } = steps[steps.length - 1];
  const isWhole = steps[0].position === EMPTY_BOARD && movers.every(Boolean) && opponents.length === 1;
  const result = { ongoing: "", drawn: "draw", won: player === state.you ? "win" : "loss" }[status];
  book.put({
    kind: "game",
    id: before && isOwnStage && !before.isOver ? before.id : crypto.getRandomValues(new Uint32Array(2)).join("-"),
    time: Date.now(),
    address: writeAddress(state),
    summary: gameInWords(state, steps, opponents),
    isOver: status !== "ongoing",
    movers,
    isAided,
    result: isWhole && !isAided ? result : "",
    blunders: null,
  });
}

/** The entry of this game, or of what another tab has made of it. @param {Book} book @param {State} state */
function latestStage(book, state) {
  if (isUntouched(state)) return undefined;
  return findGame(book, state) ?? book.games(state.view).find((kept) => continues(kept.state, state));
}

/** If Play has this game in progress, it no longer counts towards a result. @param {Book} book @param {State} state */
function markAided(book, state) {
  const played = findGame(book, { ...state, view: "play" });
  if (played && !played.isOver && !played.isAided) book.put({ ...played, isAided: true });
}

/** @param {State} state @returns {State} */
function mainLine(state) {
  return { ...state, game: state.original || state.game, original: "", at: null, hints: false };
}

/** @param {State} state @param {Step[]} steps @param {KeptGame} [before] @param {Move} [move] */
function moversOf(state, steps, before, move) {
  // A game that had only the engine's first gift was not kept.
  const known = move && isUntouched({ ...state, game: move.game }) ? [state.opponent] : (before?.movers ?? []);
  return steps.slice(1).map((_, index) => (move && index >= move.from ? move.mover : (known[index] ?? "")));
}

/** Whether the player has finished it here against the engine, and its blunders are yet to be found. @param {KeptGame} game */
export function awaitsReview({ isOver, blunders, movers, state }) {
  return isOver && blunders === null && isAgainstEngine(state) && movers.includes(YOU);
}

/** The player's own blunders, or both sides' where either may be the player. @param {KeptGame} game @param {Step[]} steps @param {ReviewedMove[]} review */
export function blundersIn({ state, movers }, steps, review) {
  const isOwn = (/** @type {import("../notation.js").Turn} */ { player, to }) =>
    !isAgainstEngine(state) || (movers.includes(YOU) ? movers[to - 1] === YOU : player === state.you);
  return turns(steps).flatMap((turn, index) =>
    review[index].blunder && isOwn(turn)
      ? { position: steps[turn.from].position, move: turn.move, number: index + 1 }
      : [],
  );
}
