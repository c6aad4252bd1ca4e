// The playing surface: the board, the piece in hand and the tray.

import { classes, h } from "../dom.js";
import { news } from "../link.js";
import { PIECES, SQUARES, piecesLeft, readPosition } from "../notation.js";
import { RULES } from "../state.js";
import { pieceInWords } from "../words.js";
import { control } from "./controls.js";
import { grid } from "./grid.js";
import { hintFor } from "./hint.js";
import { picture } from "./piece.js";
/** @import {Trap, ValuedMove} from "../api.js" */
/** @import {App} from "../app.js" */
/** @import {Child, Props, Tag} from "../dom.js" */

/** @typedef {{title: string, detail?: string, tone?: string}} Banner Who is to do what. */
/**
 * @typedef {object} Table A choice is a square, a piece of the tray, or `hand`.
 * @property {Child[]} heading Who is playing, or what the task is.
 * @property {Banner} banner
 * @property {string | false} [tag] What this position is, if not simply the game's latest.
 * @property {string | null} [lastSquare]
 * @property {string[]} [dangers] The squares on which a wrong move is punished.
 * @property {ValuedMove[]} [hints] Best first.
 * @property {Trap[]} [traps] Hardest to hold first.
 * @property {string | null} [held] In the editor, the piece that has been picked up.
 * @property {(choice: string) => boolean} isOpen
 * @property {(choice: string) => unknown} pick Also for a choice that is not open, as it may be by its turn.
 */

/** @param {App} app @param {Table} table */
export function table(app, table) {
  const { cells, hand } = readPosition(app.step.position);
  const left = piecesLeft(app.step.position);
  const squares = SQUARES.map((square, index) => squareButton(app, table, square, cells[index]));
  const slots = PIECES.map((piece) => trayButton(app, table, piece, left.includes(piece)));
  const labels = (/** @type {string} */ name, /** @type {string} */ text) =>
    h(
      `div.${name}`,
      { "aria-hidden": true },
      [...text].map((label) => h("span", {}, label)),
    );
  return h(
    "section.table",
    { "aria-label": "Table", class: table.hints && "hinted" },
    strip(app, table),
    banner(app, table, hand),
    h(
      "div.frame",
      {},
      labels("files", "abcd"),
      labels("ranks", "1234"),
      grid("board", "Board", SQUARES.some(table.isOpen), squares),
    ),
    h("div.rack", {}, grid("tray", "Pieces to give", PIECES.some(table.isOpen), slots)),
  );
}

/** @param {App} app @param {Table} table @param {string | null} hand */
function banner(app, table, hand) {
  const { title, detail, tone } = table.banner;
  const label = { "aria-label": `In hand: ${hand ? pieceInWords(hand) : "nothing"}` };
  // In the editor the prompt is about another piece, so this one needs its caption.
  const contents = [hand && picture(hand), table.held !== undefined && h("span", {}, "in hand")];
  const hasHand = table.held !== undefined || hand || app.step.status === "ongoing";
  return h(
    "div.banner",
    { class: classes({ [tone ?? "plain"]: true, bare: !hasHand }) },
    table.held !== undefined
      ? choiceButton(
          app,
          table,
          "hand",
          "hand",
          { ...label, class: classes({ full: hand, held: hand && hand === table.held }) },
          ...contents,
        )
      : hasHand && h("div.hand", { role: "img", class: hand && "full", ...label }, contents),
    h("div", { role: "status" }, h("strong", {}, title), " ", h("span", {}, detail)),
  );
}

/** One line that is always there, so that nothing moves when it has more to say. @param {App} app @param {Table} table */
function strip({ state, attempts }, { heading, tag }) {
  const isWaiting = attempts.some(({ isSlow }) => isSlow);
  const remark = isWaiting ? "Waiting for the engine…" : news.text;
  return h(
    "div.strip",
    {},
    h("span.heading", {}, heading),
    h("span", {}, `· ${RULES[state.rules]}`, h("span.wordy", {}, " rules")),
    h("span.remark", { class: isWaiting && "waits", title: remark || null }, remark),
    tag && h("mark", {}, tag),
  );
}

/** @param {App} app @param {Table} table @param {string} square @param {string | null} piece */
function squareButton(app, table, square, piece) {
  const hint = hintFor(table, square);
  const marks = {
    last: square === table.lastSquare,
    winning: app.step.quartos.some(({ squares }) => squares.includes(square)),
    danger: table.dangers?.includes(square),
    held: piece && piece === table.held,
  };
  const words = [
    marks.last && "last move",
    marks.winning && "in the winning line",
    marks.danger && "the refutation",
    marks.held && "picked up",
  ];
  const label = [square, piece ? pieceInWords(piece) : "empty", hint?.words, ...words].filter(Boolean).join(", ");
  const props = { "aria-label": label, title: hint?.words, class: classes(marks) };
  const coming = table.held === undefined ? readPosition(app.step.position).hand : table.held;
  const isPreviewed = (table.isOpen(square) || marks.danger) && !piece && !hint;
  const preview = isPreviewed && coming && h("span.preview", {}, picture(coming));
  return choiceButton(app, table, "square", square, props, piece && picture(piece), preview, hint?.badge);
}

/** @param {App} app @param {Table} table @param {string} piece @param {boolean} isLeft */
function trayButton(app, table, piece, isLeft) {
  const hint = hintFor(table, piece);
  const label = [pieceInWords(piece), !isLeft && "gone", hint?.words].filter(Boolean).join(", ");
  const props = {
    "aria-label": label,
    "aria-pressed": table.held === undefined ? null : piece === table.held,
    title: isLeft ? `${label} (${piece})` : null,
    class: classes({ gone: !isLeft }),
  };
  return choiceButton(app, table, "slot", piece, props, isLeft && picture(piece), hint?.badge);
}

/**
 * @param {App} app @param {Table} table @param {string} kind @param {string} choice @param {Props} props
 * @param {...Child} contents @returns {Tag}
 */
function choiceButton({ actions }, { isOpen, pick }, kind, choice, props, ...contents) {
  const isPending = actions.queue.some((action) => action.choice === choice);
  const state = { "aria-disabled": !isOpen(choice), "data-pending": isPending };
  return control(`button.${kind}`, () => pick(choice), { ...props, ...state }, ...contents);
}
