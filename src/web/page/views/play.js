// A game against the engine, or against a friend at the same screen.

import { h } from "../dom.js";
import { button, card, choice, row, toggle } from "../parts/controls.js";
import { gameTable } from "../parts/game-table.js";
import { moveList } from "../parts/move-list.js";
import { shareCard } from "../parts/share.js";
import { BLANK, OPPONENTS } from "../state.js";
import { verdict } from "../words.js";
/** @import {App} from "../app.js" */

/** @param {App} app */
export function playView(app) {
  const { opponent, you, at, hints } = app.state;
  const isHumanTurn = (/** @type {number} */ step) => opponent === "friend" || app.steps[step].player === you;
  const isEngineTurn = app.step.status === "ongoing" && !isHumanTurn(app.at);
  if (isEngineTurn && at === null) app.reply(opponent);
  return [
    h(
      "div.stage",
      {},
      gameTable(app, { canMove: !isEngineTurn, showsHints: hints }),
      moveList(app, { stopsAt: isHumanTurn }),
    ),
    h("div.cards", {}, gameCard(app, isEngineTurn), shareCard(app)),
  ];
}

/** @param {App} app @param {boolean} isEngineTurn */
function gameCard(app, isEngineTurn) {
  const { state, step } = app;
  const isOver = step.status !== "ongoing";
  const options = Object.entries(OPPONENTS).map(([value, label]) =>
    h("option", { value, selected: value === state.opponent }, label),
  );
  const onchange = (/** @type {Event} */ { target }) =>
    void app.go({ opponent: /** @type {HTMLSelectElement} */ (target).value }, { history: "replace" });
  const value = state.hints && !isOver && app.analysis()?.value;
  return card(
    "Game",
    row(
      button("New game", () => app.go({ game: BLANK.game, at: null })),
      isOver && button("Review the game", () => app.go({ view: "analyse", hints: false }), true),
      isEngineTurn && state.at !== null && button("Play on from here", () => app.play([]), true),
    ),
    h("div.field", {}, h("label", { for: "opponent" }, "Opponent"), h("select", { id: "opponent", onchange }, options)),
    state.opponent !== "friend" &&
      h(
        "div.field",
        {},
        h("span", {}, "You go"),
        choice("You go", { 1: "First", 2: "Second" }, String(state.you), (you) => app.go({ you: Number(you) })),
      ),
    toggle("Show hints", state.hints, (hints) => app.go({ hints }, { history: "replace" })),
    value && h("p.note", {}, `${verdict(state, step.player, value)}.`),
  );
}
