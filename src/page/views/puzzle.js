// "Find the win". Each choice is judged at once, a wrong one is refuted, and the win is explained.

import * as api from "../api.js";
import { h } from "../dom.js";
import { ending, narration } from "../explain.js";
import { handOver, restore } from "../navigation.js";
import { placedSquares, readPosition, readValue, turns } from "../notation.js";
import { button, card, row } from "../parts/controls.js";
import { defendButton } from "../parts/defend-button.js";
import { line } from "../parts/line.js";
import { rulesField } from "../parts/rules-field.js";
import { shareCard } from "../parts/share.js";
import { faultyStage, helpButtons, nextPuzzle, tryScreen, wantedLength } from "../parts/try-screen.js";
import { streak } from "../record/figures.js";
import { BLANK } from "../state.js";
import { isEnded } from "../tries.js";
import { pieceInWords, placementsInWords } from "../words.js";
/** @import {App} from "../app.js" */
/** @import {Stage} from "../parts/try-screen.js" */

/** @param {App} app */
export function puzzleView(app) {
  const { state, steps } = app;
  if (state.game === BLANK.game) fetchPuzzle(app);
  const [length, { current }] = [goal(app), streak(app.book)];
  const about = card(
    "Puzzle",
    Boolean(length) && h("p.verdict.win", {}, `Find the win in ${placementsInWords(length ?? 0)}`),
    h("p.note", {}, "Both players' placements count, and the engine defends as well as anyone can."),
    rulesField(app, { game: BLANK.game, at: null, hints: false, answer: false }),
  );
  const unsolved = { ...BLANK, view: state.view, rules: state.rules, game: steps[0].position };
  return tryScreen(app, stage(app, length), {
    heading: [h("b", {}, length ? `Win in ${length}` : "Puzzle"), current > 0 && ` · Streak ${current}`],
    isOpen: Boolean(length),
    kind: String(length || wantedLength(app)),
    cards: [about, state.game !== BLANK.game && shareCard(app, unsolved)],
  });
}

/** @param {App} app */
function fetchPuzzle(app) {
  const [{ rules }, length] = [app.state, wantedLength(app)];
  app.requests.run(`puzzle ${rules} ${length}`, async (signal) => {
    const game = await api.puzzle(length, rules, signal);
    // By its turn, the player may have asked for another kind.
    await app.go(() => !signal.aborted && { game }, { history: "replace", isAutomatic: true });
  });
}

/** The placements that the win takes: 0 if there is none, and undefined until that is known. @param {App} app */
function goal(app) {
  const value = app.state.game === BLANK.game ? undefined : app.analysis(app.steps[0].position)?.value;
  return value === undefined ? undefined : readValue(value).outcome === "win" ? readValue(value).placements : 0;
}

/** @param {App} app @param {number | undefined} length @param {boolean} [isPrimary] */
function waysOn(app, length, isPrimary) {
  return [
    app.displaced.length > 0 && button("Resume your puzzle", () => restore(app)),
    button("Next puzzle", () => nextPuzzle(app, length ?? 0), isPrimary),
  ];
}

/** @param {App} app @param {number | undefined} length @returns {Stage} */
function stage(app, length) {
  const { state, step } = app;
  if (!length) {
    const waiting = { title: state.game === BLANK.game ? "Finding a puzzle…" : "Loading…" };
    const banner = length === 0 ? { title: "No puzzle here", detail: "This position has no win to find." } : waiting;
    return { banner, actions: [button("Hints", null), button("Give up", null), ...waysOn(app, length)] };
  }
  const faulty = faultyStage(app);
  if (faulty) return faulty;
  if (isEnded(app)) return ended(app, length);
  const actions = [...helpButtons(app), ...waysOn(app, length)];
  if (step.player === 2) {
    app.reply(async (signal) => (await app.requests.fetch(api.analysis(step.position, state.rules), signal)).line[0]);
    return { banner: { title: "Right!", detail: "The engine is replying." }, actions };
  }
  const { hand } = readPosition(step.position);
  const left = placementsInWords(length - placedSquares(app.steps).length);
  const isHalfway = !hand && app.at > 0;
  const detail = `${isHalfway ? "That is the square. " : ""}Find the ${hand ? "square" : "piece"} that wins in ${left}.`;
  return { banner: { title: `Your turn to ${hand ? "place" : "give"}`, detail, tone: "ready" }, actions };
}

/** @param {App} app @param {number} length @returns {Stage} */
function ended(app, length) {
  const { state, steps, lastStep, at } = app;
  const [all, isFinished] = [turns(steps), steps.length > 1 && lastStep.status === "won"];
  // The loser's last turn began with this piece in hand.
  const { hand } = readPosition(steps.at(-4)?.position ?? "");
  const wherever =
    hand &&
    `On move ${all.length - 1}, wherever the engine puts the ${pieceInWords(hand)} piece, it has no safe gift. `;
  const analyse = button("Analyse", () => handOver(app, "analyse", () => ({ game: app.state.game, at: 0 })));
  const defend = all.length > 0 && defendButton(app, steps[all[0].to].position);
  const lesson = card(
    "Why it wins",
    defend && h("p.note", {}, "This is one line of many. Try a defence to see the answer to any other."),
    isFinished && h("p", {}, wherever, ending(steps)),
    line("The win", steps, (_, to) => app.jump(to), at),
    defend && row(analyse),
  );
  const hasMore = state.answer && state.at !== null;
  const onward = () =>
    app.go(() => ({ at: turns(app.steps).find(({ to }) => to > app.at)?.to ?? null }), { history: "replace" });
  const detail = narration(steps, at, ["", "the best defence: "]);
  return {
    banner: { title: state.answer ? "The answer" : "Solved!", detail, tone: state.answer ? "" : "over" },
    lesson,
    actions: [
      state.answer && button("Play the answer", hasMore && onward, hasMore),
      defend || analyse,
      ...waysOn(app, length, !hasMore),
    ],
  };
}
