// Finds the blunders of kept games, and leads to them as puzzles.

import * as api from "./api.js";
import { awaitsReview, blundersIn } from "./record/games.js";
import { nextMistake } from "./record/mistakes.js";
import { BLANK } from "./state.js";
/** @import {App} from "./app.js" */
/** @import {KeptGame} from "./record/book.js" */
/** @import {Mistake} from "./record/mistakes.js" */

/** Where the store has the id of the game whose blunders are all being retried, due or not. */
const WHOLE_GAME = "retry game";

/** For views: reviews the player's finished games in the background, one at a time. @param {App} app */
export function reviewFinishedGames(app) {
  const game = app.book.games("play").find(awaitsReview);
  if (game) app.requests.run(`blunders ${game.id}`, (signal) => findBlunders(app, game, signal), { isQuiet: true });
}

/** @param {App} app @param {KeptGame} game @param {AbortSignal} [signal] */
async function findBlunders({ book, requests }, game, signal) {
  const { state, id, time } = game;
  const { steps } = await requests.fetch(api.timeline(state.game, state.rules), signal);
  const blunders = blundersIn(game, steps, await api.review(state.game, state.rules, signal));
  // It may have been removed or played on meanwhile.
  if (book.games().some((kept) => kept.id === id && kept.time === time)) book.put({ ...game, blunders });
  return blunders;
}

/** @param {App} app @param {KeptGame} game */
export function retryGame(app, game) {
  return app.act(async () => {
    const [first] = game.blunders ?? (await findBlunders(app, game, app.actions.attempt?.signal));
    app.store.keepText(WHOLE_GAME, game.id);
    if (first) await app.show({ ...BLANK, view: "retry", rules: game.state.rules, game: first.position });
    else app.inform("There is no blunder to retry in that game.");
  });
}

/** @param {App} app @param {Mistake} [current] */
export function mistakeAfter({ book, store }, current) {
  return nextMistake(book, current, store.text(WHOLE_GAME));
}

/** With none left, the screen says so. @param {App} app @param {Mistake} [current] */
export function retryNext(app, current) {
  return app.act(() => {
    if (!current) app.store.keepText(WHOLE_GAME, "");
    const { rules, position } = mistakeAfter(app, current) ?? { rules: app.state.rules, position: BLANK.game };
    return app.show({ ...BLANK, view: "retry", rules, game: position });
  });
}
