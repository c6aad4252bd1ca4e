// What the screens of a puzzle and of a mistake share: the table, the refutation and the ways on.

import { retryNext } from "../blunders.js";
import { h } from "../dom.js";
import { completion, ending, narration, noSafeGift, trap, winsAtOnce } from "../explain.js";
import { fresh, visit } from "../navigation.js";
import { readMove, readValue, turns } from "../notation.js";
import { dueMistakes } from "../record/mistakes.js";
import { canTry, giveUp, isEnded, judgeTry, mistakeOf, takeBack, toggleHints } from "../tries.js";
import { valueInWords } from "../words.js";
import { button, card, choice, toggle } from "./controls.js";
import { gameTable } from "./game-table.js";
import { line } from "./line.js";
import { screen } from "./screen.js";
/** @import {App} from "../app.js" */
/** @import {Child, Tag} from "../dom.js" */
/** @import {Mistake} from "../judge.js" */
/** @import {Banner} from "./table.js" */

/**
 * @typedef {object} Stage What the screen says at one point of a try.
 * @property {Banner} banner
 * @property {string[]} [dangers]
 * @property {Child} [lesson]
 * @property {(Tag | false | null | undefined)[]} [actions]
 */

const LENGTHS = [1, 3, 5, 7];
const USUAL_LENGTH = 3;

/** @param {App} app @param {Stage} stage @param {{heading: Child[], isOpen: boolean, kind: string, cards: Child[]}} about `isOpen` if there is something to find. */
export function tryScreen(app, { banner, dangers, lesson, actions = [] }, { heading, isOpen, kind, cards }) {
  const table = gameTable(app, {
    canMove: () => isOpen && canTry(app),
    afterMove: () => judgeTry(app),
    showsHints: isOpen && app.state.hints && !isEnded(app),
    history: "replace",
    tag: app.state.answer && "Given up",
    heading,
    banner,
    dangers,
  });
  return screen(table, { actions, tools: [kindChoice(app, kind)], cards: [lesson, ...cards] });
}

/** @param {App} app */
export function wantedLength({ store }) {
  return LENGTHS.find((length) => String(length) === store.text("puzzle length")) ?? USUAL_LENGTH;
}

/** @param {App} app @param {number} length */
export function nextPuzzle(app, length) {
  return app.act(async () => {
    if (LENGTHS.includes(length)) app.store.keepText("puzzle length", String(length));
    await app.show(fresh(app, "puzzle"));
    app.displaced = [];
  });
}

/** @param {App} app @param {string} kind A length, or `mistakes`. */
function kindChoice(app, kind) {
  const due = dueMistakes(app.book).length;
  const lengths = LENGTHS.map((length) => [
    length,
    [h("span", { class: length > 1 && "unseen" }, "Win in "), String(length)],
  ]);
  const labels = { ...Object.fromEntries(lengths), mistakes: ["Mistakes", due > 0 && h("b.count", {}, ` ${due}`)] };
  const choose = (/** @type {string} */ chosen) => {
    if (chosen === "mistakes") return retryNext(app);
    const isReturn = kind === "mistakes" && Number(chosen) === wantedLength(app);
    return isReturn ? visit(app, "puzzle") : nextPuzzle(app, Number(chosen));
  };
  return choice("Kind of puzzle", labels, kind, choose);
}

/** The buttons of a try that is under way. @param {App} app */
export function helpButtons(app) {
  return [toggle("Hints", app.state.hints, () => toggleHints(app)), button("Give up", () => giveUp(app))];
}

/** The stage while the try is being judged or has gone wrong. @param {App} app @returns {Stage | null} */
export function faultyStage(app) {
  const mistake = mistakeOf(app);
  const steps = mistake && app.bestPlay(app.steps[mistake.to].position);
  if (mistake && steps) return refuted(app, mistake, steps);
  return mistake === null ? null : { banner: { title: "Checking…" }, actions: helpButtons(app) };
}

/** @param {App} app @param {Mistake} mistake @param {import("../api.js").Step[]} steps Best play from it. @returns {Stage} */
function refuted(app, { to, value }, steps) {
  const [step, { outcome }, played] = [steps[0], readValue(value), app.at - to];
  const [{ quartos }, isGiven] = [steps[steps.length - 1], app.steps[to].player === 2];
  const reply = isGiven && outcome !== "win" && readMove(steps[1]?.move ?? "").square;
  const reason =
    completion(step, reply || null) || noSafeGift(step, quartos) || (reply && `the engine answers on ${reply}`);
  const worth = `That ${outcome === "draw" ? "only draws" : valueInWords(value)}`;
  const rest =
    outcome === "win"
      ? ", but there is a faster way"
      : reason
        ? `: ${reason}`
        : isGiven
          ? ""
          : ", even with the best gift";
  const threats = [...winsAtOnce(step, reply || null), ...trap(step, quartos)].map(({ square }) => square);
  const show = (/** @type {string[]} */ moves) =>
    app.go(() => app.steps[to]?.position === step.position && app.playing(moves, to), { history: "replace" });
  const moves = turns(steps).map(({ move }) => move);
  const next = turns(steps).findIndex((turn) => turn.to > played);
  const detail =
    played > 0 ? narration(app.steps, app.at, ["your best try: ", "the engine's answer: "]) : `${worth}${rest}.`;
  return {
    banner: { title: "Not this one", detail, tone: "wrong" },
    dangers: played > 0 ? [] : threats.length > 0 ? threats : reply ? [reply] : [],
    lesson:
      steps.length > 1 &&
      card(
        "Refutation",
        h("p.note", {}, `Best play from there, starting with ${isGiven ? "the engine's reply" : "your best gift"}:`),
        line("Refutation", steps, show, played),
        h("p", {}, ending(steps)),
      ),
    actions: [
      ...helpButtons(app),
      button("Play it out", next >= 0 && (() => show(moves.slice(0, next + 1)))),
      button("Take it back", () => takeBack(app), true),
    ],
  };
}
