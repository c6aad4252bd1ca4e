// The games in the record, from this tab of the browser or another.

import { retryGame } from "../blunders.js";
import { h } from "../dom.js";
import { findGame } from "../record/games.js";
import { counted, dateInWords } from "../words.js";
import { button, card, control, icon, row } from "./controls.js";
/** @import {App} from "../app.js" */
/** @import {KeptGame} from "../record/book.js" */

const GAMES_AT_FIRST = 5;
const GAMES_MORE = 25;
let gamesShown = GAMES_AT_FIRST;

/** All but the one on show. @param {App} app @param {string} [view] Whose games they are. */
export function earlierCard(app, view = app.state.view) {
  const onShow = findGame(app.book, app.state);
  const games = app.book.games(view).filter((game) => game !== onShow);
  const showMore = () => {
    gamesShown += GAMES_MORE;
    app.redraw();
  };
  const entries = games.slice(0, gamesShown).map((game) => entry(app, game));
  return (
    games.length > 0 &&
    card(
      "Earlier games",
      h("ul.earlier", {}, entries),
      games.length > gamesShown && row(button(`Show more (${games.length - gamesShown} left)`, showMore)),
    )
  );
}

/** @param {App} app @param {KeptGame} game */
function entry(app, game) {
  const { id, summary, state, time, isOver, blunders } = game;
  const open = () => app.act(() => app.show(state));
  const retry = blunders ? `Retry ${counted(blunders.length, "blunder")}` : "Retry blunders";
  return h(
    "li",
    { key: id },
    control("button.game", open, { title: state.game }, summary, " ", h("small", {}, dateInWords(time))),
    !isRunning(app, game) &&
      control(
        "button.remove",
        () => remove(app, game),
        { "aria-label": `Remove: ${summary}`, title: "Remove" },
        icon("M6 6l12 12M18 6L6 18"),
      ),
    isOver && blunders?.length !== 0 && button(retry, () => retryGame(app, game)),
  );
}

/** @param {App} app @param {KeptGame} game */
function remove(app, game) {
  return app.act(() => {
    const { book, store } = app;
    // A screen that still had it would bring it back.
    for (const name of [game.state.view, `${game.state.view} displaced`]) {
      store.keep(name, ...store.states(name).filter((state) => findGame(book, state) !== game));
    }
    book.remove(game);
    app.inform("The game is removed, with its result and its blunders.", () => book.put(game));
  });
}

/** Whether Play has it in progress. @param {App} app @param {KeptGame} game */
function isRunning({ book, store }, game) {
  return !game.isOver && store.states("play").some((state) => findGame(book, state) === game);
}
