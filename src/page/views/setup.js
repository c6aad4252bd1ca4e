// The position editor.

import { Refused } from "../api.js";
import { h } from "../dom.js";
import { edits, stepEdits } from "../edits.js";
import { whyImpossible } from "../explain.js";
import { handOver } from "../navigation.js";
import { PIECES, SQUARES, piecesLeft, readPosition, writePosition } from "../notation.js";
import { button, card, stepButton } from "../parts/controls.js";
import { askForGame } from "../parts/new-game.js";
import { pasteCard } from "../parts/paste.js";
import { rulesField } from "../parts/rules-field.js";
import { screen } from "../parts/screen.js";
import { shareCard } from "../parts/share.js";
import { table } from "../parts/table.js";
import { BLANK } from "../state.js";
import { pieceInWords, quartosInWords, sentence } from "../words.js";
/** @import {App} from "../app.js" */
/** @import {Banner} from "../parts/table.js" */

/** Where a piece can be, other than in the tray. */
const PLACES = [...SQUARES, "hand"];

/** The piece that was picked up, and from which position. It stays where it is until it is put down. */
let lifted = { piece: "", position: "" };

/** @param {App} app */
export function setupView(app) {
  const { step } = app;
  const surface = table(app, {
    heading: [h("b", {}, "Position editor")],
    banner: banner(app),
    held: held(app),
    isOpen: (choice) => isOpen(app, choice),
    pick: (choice) => app.act(() => isOpen(app, choice) && pick(app, choice), { choice }),
  });
  const clear = () => {
    lift(app, null);
    return { game: BLANK.game };
  };
  const editor = card(
    "Editor",
    h("p.note", {}, "With a piece in hand, the player to act must place it. With none, they must give one."),
    h("p.note", {}, "To take a piece away, pick it up and choose its place in the tray, or put another on it."),
    rulesField(app),
  );
  return screen(surface, {
    actions: [
      button("Analyse", () => handOver(app, "analyse", () => ({ game: finished(app) })), true),
      button("Play from here", step.status === "ongoing" && (() => askForGame(app, () => finished(app)))),
      button("Clear", () => app.go(clear)),
    ],
    tools: [h("div.stepper", {}, editButton(app, "undo"), editButton(app, "redo"))],
    cards: [editor, pasteCard(app), shareCard(app)],
  });
}

/** @param {App} app @param {"undo" | "redo"} way */
function editButton(app, way) {
  const step = async () => {
    const state = edits(app.store, way).at(-1);
    if (!state) return;
    // Nothing changes until the engine has answered.
    await app.timeline(state.game, state.rules);
    stepEdits(app.store, way);
    await app.show(state, "replace");
  };
  const action = edits(app.store, way).length > 0 && (() => app.act(step));
  return stepButton(way === "undo" ? "Undo" : "Redo", action);
}

/** @param {App} app */
function held({ step }) {
  return (lifted.position === step.position && lifted.piece) || null;
}

/** @param {App} app @param {string | null} piece */
function lift({ step }, piece) {
  lifted = { piece: piece ?? "", position: step.position };
}

/** What is in each of `PLACES`. @param {App} app */
function contents({ step }) {
  const { cells, hand } = readPosition(step.position);
  return [...cells, hand];
}

/** @param {App} app @returns {Banner} */
function banner(app) {
  const [piece, fault, { quartos }] = [held(app), whyImpossible(app.step), app.step];
  if (piece) {
    const places = contents(app).includes(piece) ? "a square, the hand or the tray" : "a square or the hand";
    return { title: "Put it down", detail: `Choose ${places} for ${pieceInWords(piece)}.`, tone: "ready" };
  }
  if (fault) return { title: "No game ends like this", detail: sentence(fault), tone: "wrong" };
  const detail = quartos.length > 0 ? `Quarto: ${quartosInWords(quartos)}.` : "From the tray, the board or the hand.";
  return { title: "Pick up a piece", detail, tone: "ready" };
}

/** @param {App} app @param {string} choice */
function isOpen(app, choice) {
  if (!PIECES.includes(choice)) return Boolean(held(app) ?? contents(app)[PLACES.indexOf(choice)]);
  return choice === held(app) || piecesLeft(app.step.position).includes(choice);
}

/** Puts the held piece down, or else picks up what is there. @param {App} app @param {string} choice */
async function pick(app, choice) {
  const [piece, place] = [held(app), PLACES.indexOf(choice)];
  if (place < 0 && choice !== piece) return lift(app, choice);
  if (!piece) return lift(app, contents(app)[place]);
  const places = contents(app).map((there, index) => (index === place ? piece : there === piece ? null : there));
  const game = writePosition({ cells: places.slice(0, -1), hand: places[SQUARES.length] });
  const fault = whyImpossible((await app.timeline(game, app.state.rules)).steps[0]);
  // A pasted position may have this fault already, and must be able to be mended.
  if (fault && !whyImpossible(app.step)) throw new Refused(fault);
  await app.show({ ...app.state, game, at: null });
  lift(app, null);
}

/** The position, unless a piece from the tray has yet to be given a place in it. @param {App} app */
function finished(app) {
  const piece = held(app);
  if (piece && !contents(app).includes(piece)) {
    throw new Refused(`${pieceInWords(piece)} is picked up, so first put it on a square, in the hand or back`);
  }
  lift(app, null);
  return app.step.position;
}
