// The layout that every screen with a table shares.

import { h } from "../dom.js";
import { isPastTable, showCards, showTable } from "../scrolling.js";
import { control, icon } from "./controls.js";
/** @import {Child, Tag} from "../dom.js" */

/**
 * The desk has what the player needs next, and is always in view.
 * @param {Tag} table
 * @param {object} rest
 * @param {(Tag | false | null | undefined | "" | 0)[]} rest.actions The ways on, which come and go.
 * @param {Child[]} rest.tools The controls that stay.
 * @param {Child} [rest.moves]
 * @param {Child[]} rest.cards
 */
export function screen(table, { actions, tools, moves, cards }) {
  // A button that takes another's place does not take its focus.
  const keyed = actions.map((tag) => tag && { ...tag, props: { ...tag.props, key: String(tag.children[0]) } });
  const desk = h(
    "div.card.desk",
    {},
    h(
      "div.row.actions",
      {},
      keyed.map((tag) => tag || null),
    ),
    h("div.row.tools", {}, tools, moreButton()),
  );
  return h("div.layout", {}, table, desk, h("div.details", {}, moves, h("div.cards", {}, cards)));
}

/** It shows only where the cards are below the table. */
function moreButton() {
  return isPastTable()
    ? control("button.button.more", showTable, {}, "Board", icon("M5 15l7-7 7 7"))
    : control("button.button.more", showCards, {}, "More", icon("M5 9l7 7 7-7"));
}
