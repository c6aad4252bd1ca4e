// Why a win works: the player tries any defence, and the winner's proven strategy answers it.

import * as api from "../api.js";
import { h } from "../dom.js";
import { narration, noSafeGift, winsAtOnce } from "../explain.js";
import { visit } from "../navigation.js";
import { positionAfter, readPosition, readValue, turns } from "../notation.js";
import { button, card, control, stepButton } from "../parts/controls.js";
import { defendedFrom } from "../parts/defend-button.js";
import { gameTable } from "../parts/game-table.js";
import { moveLabel } from "../parts/line.js";
import { screen } from "../parts/screen.js";
import { counted, moveInWords, placementsInWords, valueInWords } from "../words.js";
/** @import {App} from "../app.js" */
/** @import {Banner} from "../parts/table.js" */

/** @param {App} app */
export function defendView(app) {
  const { state, steps, step } = app;
  const { outcome, placements } = readValue(app.analysis(steps[0].position)?.value ?? "D");
  const strategy = placements > 0 ? app.requests.answer(api.strategy(steps[0].position, state.rules)) : undefined;
  const defender = outcome === "loss" ? 1 : 2;
  const canMove = () => Boolean(strategy) && app.step.player === defender;
  const answer = step.status === "ongoing" && !canMove() && (strategy?.[step.position] ?? winsAtOnce(step)[0]?.square);
  if (strategy && answer) app.reply(async () => answer);
  const table = gameTable(app, {
    canMove,
    showsHints: true,
    history: "replace",
    heading: [h("b", {}, "Try a defence")],
    banner: strategy
      ? banner(app, canMove())
      : { title: app.analysis(steps[0].position) && !placements ? "No win here" : "Loading…" },
  });
  const tried = turns(steps).filter(({ player }) => player === defender);
  const backTo = (/** @type {{from: number}=} */ turn) =>
    turn && (() => app.go(() => app.playing([], turn.from), { history: "replace" }));
  return screen(table, {
    actions: [
      button("Start again", backTo(tried[0]), step.status !== "ongoing"),
      button("Done", () => visit(app, defendedFrom(app))),
    ],
    tools: [stepButton("Undo", backTo(tried.at(-1)))],
    cards: [defencesCard(app, canMove() ? strategy : undefined)],
  });
}

/** @param {App} app @param {boolean} isDefending @returns {Banner} */
function banner(app, isDefending) {
  const { steps, step, at } = app;
  const told = narration(steps, at, ["the answer: ", "the answer: "]);
  if (step.status !== "ongoing") return { title: "That defence fails", detail: told, tone: "over" };
  if (!isDefending) return { title: "The answer is coming…" };
  const { hand } = readPosition(step.position);
  const value = app.analysis()?.value;
  const left = value && `Whatever you choose, you lose within ${placementsInWords(readValue(value).placements)}.`;
  const reason = noSafeGift(step) ? "Every piece left wins at once." : left;
  return { title: `Your defence: ${hand ? "place" : "give"}`, detail: (hand && told) || reason, tone: "ready" };
}

/** @param {App} app @param {Record<string, string>} [strategy] Given on the defender's turn. */
function defencesCard(app, strategy) {
  const { position } = app.step;
  const moves = (strategy && app.analysis()?.moves) ?? [];
  const entries = moves.flatMap(({ move, value }) => {
    const answer = strategy?.[positionAfter(position, move)];
    if (!answer) return [];
    const play = () => app.go(() => app.step.position === position && app.playing([move]), { history: "replace" });
    const label = `Defence: ${moveInWords(move)}, which ${valueInWords(value)}. Answer: ${moveInWords(answer)}`;
    return h(
      "li",
      {},
      control(
        "button.move",
        play,
        { "aria-label": label, title: label },
        moveLabel(move),
        h("i.then", {}, "→"),
        moveLabel(answer),
      ),
    );
  });
  const atOnce = moves.length - entries.length;
  const tally =
    entries.length > 0
      ? `${atOnce} give a piece that wins at once. The rest are here, with their answers.`
      : "each gives a piece that wins at once.";
  return card(
    "Every defence",
    h(
      "p",
      {},
      moves.length > 0
        ? `Of the ${counted(moves.length, "move")} here, ${tally}`
        : "You have the losing side. The engine has proved an answer to every move that you can make.",
    ),
    entries.length > 0 && h("ol.line.wide", {}, entries),
  );
}
