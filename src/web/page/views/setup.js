// The position editor, and pasting a position or a game.

import { h } from "../dom.js";
import { SQUARES, readPosition, writePosition } from "../notation.js";
import { button, card, row } from "../parts/controls.js";
import { shareCard } from "../parts/share.js";
import { table } from "../parts/table.js";
import { BLANK } from "../state.js";
import { pieceInWords, quartosInWords } from "../words.js";
/** @import {App} from "../app.js" */

/** The piece that has been picked up. It lies in the tray until it is put down. @type {string | null} */
let held = null;

/** @param {App} app */
export function setupView(app) {
  const { step } = app;
  const { cells, hand } = readPosition(step.position);
  if (!app.busy && [...cells, hand].includes(held)) held = null;
  const hold = (/** @type {string} */ piece) => () => {
    held = held === piece ? null : piece;
    app.redraw();
  };
  const surface = table({
    step,
    banner: banner(app),
    held,
    onSquare: (square, piece) => Boolean(held ?? piece) && (() => exchange(app, SQUARES.indexOf(square))),
    onPiece: hold,
    onHand: () => exchange(app, SQUARES.length),
  });
  const opponent = app.recent.play?.opponent ?? "";
  return [
    surface,
    h(
      "div.cards",
      {},
      card(
        "Editor",
        h("p.note", {}, "With a piece in hand, the player to act must place it. With none, they must give one."),
        row(
          button("Analyse", () => app.go({ view: "analyse" }), true),
          button("Play from here", () => app.go({ view: "play", opponent })),
          button("Clear", () => app.go({ game: BLANK.game, at: null })),
        ),
      ),
      pasteCard(app),
      shareCard(app),
    ),
  ];
}

/** @param {App} app */
function banner({ step }) {
  if (held)
    return { title: "Put it down", detail: `Choose a square or the hand for ${pieceInWords(held)}.`, tone: "ready" };
  const detail =
    step.quartos.length > 0 ? `Quarto: ${quartosInWords(step.quartos)}.` : "From the tray, the board or the hand.";
  return { title: "Pick up a piece", detail, tone: "ready" };
}

/** Puts the held piece down, or else picks up what is there. @param {App} app @param {number} place The hand is last. */
function exchange(app, place) {
  if (app.busy) return;
  const { cells, hand } = readPosition(app.step.position);
  const places = [...cells, hand];
  const lifted = held ? null : places[place];
  places[place] = held;
  held = lifted;
  return app.go({ game: writePosition({ cells: places.slice(0, -1), hand: places[SQUARES.length] }), at: null });
}

/** @param {App} app */
function pasteCard(app) {
  const load = async () => {
    const { value: game } = /** @type {HTMLTextAreaElement} */ (document.getElementById("pasted"));
    await app.go({ game, at: null }, { ifRefused: "That cannot be loaded" });
    if (!app.notice && app.steps.length > 1) await app.go({ view: "analyse" }, { history: "replace" });
  };
  const placeholder = "8.../.3../..../...c:5\n:5 b3:c a1:0";
  return card(
    "Paste",
    h("label.note", { for: "pasted" }, "A position or a game"),
    h("textarea", { id: "pasted", rows: 3, placeholder, spellcheck: "false", autocapitalize: "off" }),
    row(button("Load", load)),
  );
}
