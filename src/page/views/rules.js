// How to play, on one screen.

import { h } from "../dom.js";
import { visit } from "../navigation.js";
import { button, card, row } from "../parts/controls.js";
import { askForGame } from "../parts/new-game.js";
import { namedPicture } from "../parts/piece.js";
import { ATTRIBUTES } from "../words.js";
/** @import {App} from "../app.js" */
/** @import {Child} from "../dom.js" */

/** @param {App} app */
export function rulesView(app) {
  const pairs = ["01", "13", "26", "5d"].map((pair, index) => figure(ATTRIBUTES[index].join(" or "), pieces(pair)));
  const shapes = [
    diagram("a row", [4, 5, 6, 7]),
    diagram("a column", [2, 6, 10, 14]),
    diagram("a diagonal", [0, 5, 10, 15]),
    diagram("a block", [5, 6, 9, 10]),
  ];
  return h(
    "div.lessons",
    {},
    lesson("Sixteen pieces, all different", pairs, [
      "Each piece has four traits. The pieces belong to nobody: both players use them all.",
    ]),
    lesson(
      "Your opponent picks your piece",
      [
        figure("you place this", pieces("e")),
        h("span.arrow", { "aria-hidden": true }, "→"),
        figure("then give one of the rest", pieces("149b")),
      ],
      [
        "Place the piece that you were given on any empty square, then choose the next one for your opponent. The game opens with a gift alone.",
      ],
    ),
    lesson(
      "Four alike is a Quarto",
      [figure("all tall: a win", pieces("27ae")), figure("nothing shared", pieces("07ad"))],
      [
        "Whoever places the fourth piece of a line that shares at least one trait wins at once. A full board without such a line is a draw.",
      ],
    ),
    lesson("The lines", shapes, [
      "Rows, columns and the two long diagonals always count. Under the ",
      h("strong", {}, "Squares"),
      " rules, so does any 2×2 block. You choose the rules when you start a game.",
    ]),
    h(
      "div.closing",
      {},
      h(
        "p",
        {},
        "Hints are proven, never guessed. “Wins in 3” counts the placements left, by both players, when the winner hurries and the loser delays.",
      ),
      row(
        button("Play a game", () => askForGame(app), true),
        button("Try a puzzle", () => visit(app, "puzzle")),
      ),
    ),
  );
}

/** @param {string} title @param {Child[]} figures @param {Child[]} text */
function lesson(title, figures, text) {
  return card(title, h("div.figures", {}, figures), h("p", {}, text));
}

/** @param {string} caption @param {Child} contents */
function figure(caption, contents) {
  return h("figure", {}, contents, h("figcaption", {}, caption));
}

/** @param {string} digits */
function pieces(digits) {
  return h("div", {}, [...digits].map(namedPicture));
}

/** @param {string} caption @param {number[]} marked */
function diagram(caption, marked) {
  const dots = [...Array(16).keys()].map((square) =>
    h("circle", {
      cx: 5 + 10 * (square % 4),
      cy: 5 + 10 * (square >> 2),
      r: 4,
      class: marked.includes(square) && "marked",
    }),
  );
  return figure(caption, h("svg.diagram", { viewBox: "0 0 40 40", "aria-hidden": true }, dots));
}
