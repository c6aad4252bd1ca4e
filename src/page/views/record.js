// What the player has done so far, and the file that keeps it.

import { retryNext } from "../blunders.js";
import { h } from "../dom.js";
import { blunderChart } from "../parts/blunder-chart.js";
import { button, card, row } from "../parts/controls.js";
import { earlierCard } from "../parts/earlier.js";
import { blunderCounts, daysInARow, puzzleCounts, resultsByLevel, streak } from "../record/figures.js";
import { readFile, saveFile } from "../record/file.js";
import { dueMistakes, mistakes } from "../record/mistakes.js";
import { OPPONENTS } from "../state.js";
import { counted } from "../words.js";
/** @import {App} from "../app.js" */

/** @param {App} app */
export function recordView(app) {
  return h(
    "div.columns",
    {},
    h("div.cards", {}, mistakesCard(app), puzzlesCard(app), resultsCard(app)),
    h("div.cards", {}, blundersCard(app), earlierCard(app, "play"), fileCard(app)),
  );
}

/** @param {Record<string, number>} figures By caption. */
function tiles(figures) {
  const tile = (/** @type {[string, number]} */ [caption, figure]) =>
    h("div", {}, h("dt", {}, caption), h("dd", {}, String(figure)));
  return h("dl.tiles", {}, Object.entries(figures).map(tile));
}

/** @param {string[]} headings @param {(string | number)[][]} rows */
function figureTable(headings, rows) {
  const line = (/** @type {(string | number)[]} */ [name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, String(name)),
      cells.map((cell) => h("td", {}, String(cell))),
    );
  const top = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("table", {}, h("thead", {}, top), h("tbody", {}, rows.map(line)));
}

/** @param {App} app */
function mistakesCard(app) {
  const [all, due] = [mistakes(app.book), dueMistakes(app.book).length];
  const mended = all.filter(({ due }) => due === Infinity).length;
  return card(
    "Your mistakes",
    tiles({ "to retry": due, "coming back": all.length - due - mended, mended }),
    all.length === 0 && h("p.note", {}, "Finish a game against the engine, and your blunders come here as puzzles."),
    due > 0 && row(button(`Retry ${counted(due, "mistake")}`, () => retryNext(app), true)),
  );
}

/** @param {App} app */
function puzzlesCard({ book }) {
  const [{ current, best }, days] = [streak(book), daysInARow(book)];
  const rows = puzzleCounts(book).map(({ length, solved, tried }) => [`Win in ${length}`, solved, tried]);
  return card(
    "Puzzles",
    tiles({ streak: current, "best streak": best, [days === 1 ? "day in a row" : "days in a row"]: days }),
    figureTable(["Length", "Solved", "Tried"], rows),
    h("p.note", {}, "Solved means at the first try, with no hints. A streak is puzzles solved in a row."),
  );
}

/** @param {App} app */
function resultsCard({ book }) {
  const rows = resultsByLevel(book).map(({ opponent, counts }) => [OPPONENTS[opponent], ...counts]);
  return card(
    "Results",
    rows.length > 0 ? figureTable(["Opponent", "Won", "Drawn", "Lost"], rows) : h("p", {}, "No results yet."),
    h("p.note", {}, "A game counts if you play all of it against one level, with no hints, take-backs or analysis."),
  );
}

/** @param {App} app */
function blundersCard({ book }) {
  const games = blunderCounts(book);
  return card(
    "Blunders a game",
    games.length > 0 ? blunderChart(games) : h("p", {}, "No games yet."),
    h("p.note", {}, "A blunder is a move that throws away a win or a draw."),
  );
}

/** @param {App} app */
function fileCard(app) {
  const onchange = (/** @type {Event} */ { target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    const [file] = input.files ?? [];
    // So that the same file can be chosen again.
    input.value = "";
    if (file) void app.act(() => load(app, file), { ifRefused: `${file.name} was not loaded` });
  };
  const input = h("input", {
    id: "record-file",
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    onchange,
  });
  return card(
    "Keep it safe",
    h(
      "p.note",
      {},
      app.book.isLasting && app.store.isLasting
        ? "All this is in this browser alone. "
        : h("strong", {}, "This browser will not store your record. "),
      "Browsers erase what they keep, Safari after a week without a visit, and a new address starts empty. A file holds your record and your games, and loading one adds to them.",
    ),
    row(
      button("Save to a file", () => saveFile(app.book)),
      button("Load a file", () => document.getElementById("record-file")?.click()),
    ),
    input,
  );
}

/** @param {App} app @param {File} file */
async function load(app, file) {
  const added = app.book.merge(await readFile(file));
  const games = added.filter(({ kind }) => kind === "game").length;
  const words = `Added ${counted(games, "game")} and ${counted(added.length - games, "puzzle")}.`;
  if (app.book.isLasting) app.inform(added.length > 0 ? words : "The record has all of that file already.");
  else app.tell(`${words} But this browser will not store them all, so keep the file.`);
}
