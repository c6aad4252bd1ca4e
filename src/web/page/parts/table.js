// The playing surface: the board, the piece in hand and the tray.

import { classes, h } from "../dom.js";
import { PIECES, SQUARES, readPosition, readValue } from "../notation.js";
import { pieceInWords, valueInWords } from "../words.js";
import { control } from "./controls.js";
import { grid } from "./grid.js";
import { picture } from "./piece.js";
/** @import {Step, ValuedMove} from "../api.js" */

/**
 * @typedef {object} Table
 * @property {Step} step
 * @property {{title: string, detail?: string, tone?: string}} banner Who is to do what.
 * @property {string | null} [lastSquare]
 * @property {ValuedMove[]} [hints] Best first. Even an empty list keeps room for them, so that nothing jumps.
 * @property {string | null} [held] The piece that the editor has picked up.
 * @property {(square: string, piece: string | null) => (() => unknown) | false} onSquare The action, if any.
 * @property {(piece: string) => (() => unknown) | false} onPiece
 * @property {() => unknown} [onHand]
 */

/** @param {Table} table */
export function table(table) {
  const { cells, hand } = readPosition(table.step.position);
  const squares = SQUARES.map((square, index) => squareButton(table, square, cells[index]));
  const slots = PIECES.map((piece) => trayButton(table, piece, piece !== hand && !cells.includes(piece)));
  const isActive = (/** @type {typeof squares} */ buttons) => buttons.some((button) => button.props.onclick);
  const labels = (/** @type {string} */ name, /** @type {string} */ text) =>
    h(
      `div.${name}`,
      { "aria-hidden": true },
      [...text].map((label) => h("span", {}, label)),
    );
  return h(
    "section.table",
    { "aria-label": "Table", class: table.hints && "hinted" },
    banner(table, hand),
    h(
      "div.frame",
      {},
      labels("files", "abcd"),
      labels("ranks", "1234"),
      grid("board", "Board", isActive(squares), squares),
    ),
    grid("tray", "Pieces to give", isActive(slots), slots),
  );
}

/** @param {Table} table @param {string | null} hand */
function banner({ banner: { title, detail, tone }, onHand }, hand) {
  const label = { "aria-label": `In hand: ${hand ? pieceInWords(hand) : "nothing"}` };
  const contents = hand ? picture(hand) : h("span", {}, "in hand");
  return h(
    "div.banner",
    { class: tone },
    onHand
      ? control("button.hand", onHand, label, contents)
      : (hand || tone !== "over") && h("div.hand", { role: "img", ...label }, hand && contents),
    h("div", { role: "status" }, h("strong", {}, title), " ", h("span", {}, detail)),
  );
}

/** @param {Table} table @param {string} square @param {string | null} piece */
function squareButton({ step, lastSquare, hints, onSquare }, square, piece) {
  const hint = hintFor(hints, square);
  const marks = { last: square === lastSquare, winning: step.quartos.some(({ squares }) => squares.includes(square)) };
  const words = [square, piece ? pieceInWords(piece) : "empty", hint?.words];
  const label = [...words, marks.last && "last move", marks.winning && "in the winning line"]
    .filter(Boolean)
    .join(", ");
  const props = { "aria-label": label, title: hint?.words, class: classes(marks) };
  const hand = readPosition(step.position).hand;
  const action = onSquare(square, piece);
  const preview = action && !piece && hand && !hint && h("span.preview", {}, picture(hand));
  return control("button.square", action, props, piece && picture(piece), preview, hint?.badge);
}

/** @param {Table} table @param {string} piece @param {boolean} isLeft */
function trayButton({ hints, held, onPiece }, piece, isLeft) {
  const hint = hintFor(hints, piece);
  const label = [pieceInWords(piece), !isLeft && "gone", hint?.words].filter(Boolean).join(", ");
  const props = {
    "aria-label": label,
    "aria-pressed": held === undefined ? null : piece === held,
    title: isLeft ? `${label} (${piece})` : null,
    class: classes({ gone: !isLeft }),
  };
  return control("button.slot", isLeft && onPiece(piece), props, isLeft && picture(piece), hint?.badge);
}

/**
 * The value of a square or piece, which is that of the best move that begins with it.
 * @param {ValuedMove[] | undefined} moves @param {string} choice
 */
function hintFor(moves, choice) {
  const valueOf = (/** @type {string | null} */ choice) => moves?.find((move) => firstChoice(move) === choice)?.value;
  const value = valueOf(choice);
  if (!moves || !value) return null;
  const { outcome, placements } = readValue(value);
  const text =
    outcome === "draw" ? ["draws"] : [outcome === "win" ? "wins" : "loses", " ", h("span", {}, `in ${placements}`)];
  // Only wins and losses differ in length, and where every choice is as good as the next, none stands out.
  const isBest =
    outcome !== "draw" && value === moves[0].value && moves.some((move) => valueOf(firstChoice(move)) !== value);
  return { words: valueInWords(value), badge: h(`span.hint.${outcome}`, { class: isBest && "best" }, text) };
}

/** @param {ValuedMove} move */
function firstChoice({ square, give }) {
  return square ?? give;
}
