// One of the player's own blunders, to be played better. Any move that keeps the win or the draw will do.

import { mistakeAfter, retryNext } from "../blunders.js";
import { h } from "../dom.js";
import { ending } from "../explain.js";
import { handOver, visit } from "../navigation.js";
import { readPosition, readValue, turns } from "../notation.js";
import { button, card, row } from "../parts/controls.js";
import { defendButton } from "../parts/defend-button.js";
import { moveLabel } from "../parts/line.js";
import { faultyStage, helpButtons, tryScreen } from "../parts/try-screen.js";
import { dueMistakes, findMistake, mistakes } from "../record/mistakes.js";
import { BLANK } from "../state.js";
import { isEnded } from "../tries.js";
import { counted, dateInWords, moveInWords, sentence, valueInWords } from "../words.js";
/** @import {App} from "../app.js" */
/** @import {Stage} from "../parts/try-screen.js" */
/** @import {Mistake} from "../record/mistakes.js" */

/** @param {App} app */
export function retryView(app) {
  const { state, steps, book } = app;
  const [{ position, status }, isBlank] = [steps[0], state.game === BLANK.game];
  const mistake = findMistake(book, { rules: state.rules, position });
  const value = isBlank ? undefined : app.analysis(position)?.value;
  const goal = value && status === "ongoing" && readValue(value).outcome;
  const isOpen = goal === "win" || goal === "draw";
  const heading = [h("b", {}, mistake ? `Move ${mistake.number} again` : "Your mistakes")];
  const about = { heading, isOpen, kind: "mistakes", cards: [aboutCard(app, mistake)] };
  if (isOpen) return tryScreen(app, faultyStage(app) ?? (isEnded(app) ? ended : open)(app, goal, mistake), about);
  const banner = value ? { title: "Nothing to find here", detail: "No move wins or draws." } : { title: "Loading…" };
  return tryScreen(app, isBlank ? rest(app) : { banner, actions: [nextButton(app, mistake)] }, about);
}

/** @param {App} app @param {Mistake | undefined} mistake @param {boolean} [isPrimary] */
function nextButton(app, mistake, isPrimary) {
  return button(mistakeAfter(app, mistake) ? "Next mistake" : "Finish", () => retryNext(app, mistake), isPrimary);
}

/** @param {App} app @param {string} goal @param {Mistake} [mistake] @returns {Stage} */
function open(app, goal, mistake) {
  const { hand } = readPosition(app.step.position);
  const lead =
    !hand && app.at > 0 ? "That square will do. " : mistake && `In the game, this move threw away a ${goal}. `;
  const detail = `${lead ?? ""}Find a ${hand ? "square" : "piece"} that ${goal}s.`;
  return {
    banner: { title: `Your turn to ${hand ? "place" : "give"}`, detail, tone: "ready" },
    actions: [...helpButtons(app), nextButton(app, mistake)],
  };
}

/** @param {App} app @param {string} goal @param {Mistake} [mistake] @returns {Stage} */
function ended(app, goal, mistake) {
  const { state, steps, lastStep } = app;
  const [turn] = turns(steps);
  const value = app.analysis(steps[0].position)?.moves.find(({ move }) => move === turn?.move)?.value;
  const onward = lastStep.status === "ongoing" && goal === "win" && app.bestPlay(lastStep.position);
  const detail = value && sentence(`${moveInWords(turn.move)}: that ${valueInWords(value)}`);
  const analyse = button("Analyse", () => handOver(app, "analyse", () => ({ game: app.state.game })));
  return {
    banner: state.answer ? { title: "The answer", detail } : { title: `That keeps the ${goal}!`, detail, tone: "over" },
    lesson: onward && card("Why it wins", h("p", {}, "Best play from here ends in this way. ", ending(onward))),
    actions: [defendButton(app, lastStep.position), analyse, nextButton(app, mistake, true)],
  };
}

/** No mistake is on show. @param {App} app @returns {Stage} */
function rest(app) {
  const [all, due] = [mistakes(app.book), dueMistakes(app.book).length];
  const next = Math.min(...all.map(({ due }) => due));
  const later = next < Infinity ? `The next comes back on ${dateInWords(next)}.` : "You have mended every one.";
  const banner =
    all.length === 0
      ? {
          title: "No mistakes yet",
          detail: "Finish a game against the engine, and your blunders come here as puzzles.",
        }
      : {
          title: due > 0 ? `${counted(due, "mistake")} to retry` : "All done for now",
          detail: due > 0 ? "" : later,
          tone: "over",
        };
  return {
    banner,
    actions: [due > 0 && nextButton(app, undefined, true), button("Back to Play", () => visit(app, "play"), due === 0)],
  };
}

/** @param {App} app @param {Mistake} [mistake] */
function aboutCard(app, mistake) {
  const rule = h("p.note", {}, "One that you miss comes back after 10 minutes, and again 2 days after you solve it.");
  if (!mistake) return card("Your mistakes", rule);
  const { game, move, position } = mistake;
  const value = app.analysis(position)?.moves.find((valued) => valued.move === move)?.value;
  const review = () => handOver(app, "analyse", () => game.state);
  return card(
    "In the game",
    h(
      "div.move",
      { title: moveInWords(move) },
      moveLabel(move),
      value && h("span.worth.loss", {}, valueInWords(value)),
    ),
    h("p.note", {}, `${game.summary} · ${dateInWords(game.time)}`),
    row(button("Review that game", review)),
    rule,
  );
}
