// The moves so far, with undo, redo and jump.

import { classes, h } from "../dom.js";
import { readMove, turns } from "../notation.js";
import { moveInWords, playerName, valueInWords } from "../words.js";
import { control } from "./controls.js";
import { picture } from "./piece.js";
/** @import {ReviewedMove} from "../api.js" */
/** @import {App} from "../app.js" */

/** A move as its square and a picture of its gift. @param {string} move */
export function moveLabel(move) {
  const { square, gift } = readMove(move);
  return [square ? h("b", {}, square) : h("small", {}, "give"), gift && h("span.small-piece", {}, picture(gift))];
}

/**
 * @param {App} app
 * @param {{stopsAt?: (step: number) => boolean, review?: ReviewedMove[]}} options Undo and redo pass other steps.
 */
export function moveList(app, { stopsAt = () => true, review } = {}) {
  const entries = turns(app.steps).map(({ move, player, from, to }, index) => {
    const judged = review?.[index];
    const judgement = judged && `${valueInWords(judged.value)}${judged.blunder ? ", a blunder" : ""}`;
    const words = [`Move ${index + 1}`, playerName(app.state, player), moveInWords(move), judgement];
    const label = words.filter(Boolean).join(", ");
    const props = {
      "aria-label": label,
      "aria-current": from < app.at && app.at <= to ? "step" : null,
      title: label,
      class: classes({ undone: from >= app.at }),
    };
    const contents = [h("i", {}, String(index + 1)), ...moveLabel(move), judged?.blunder && h("em", {}, "??")];
    return h(
      "li",
      {},
      control("button.move", () => app.jump(to), props, contents),
    );
  });
  const names = [1, 2].map((player) => h("span", {}, playerName(app.state, player)));
  return h(
    "section.card.history",
    { "aria-label": "Moves" },
    h("h2", {}, "Moves"),
    stepper(app, stopsAt),
    entries.length > 0 && [h("div.players", { "aria-hidden": true }, names), h("ol.moves", {}, entries)],
  );
}

/** The move that was last scrolled to; the list is the reader's to scroll until that changes. @type {Element | null} */
let revealed = null;

/** Scrolls the list, and never the page, to the move on show. */
export function revealCurrentMove() {
  const current = document.querySelector(".moves [aria-current]");
  if (current === revealed || !(current instanceof HTMLElement)) return;
  revealed = current;
  const list = current.closest("ol");
  list?.scrollTo({ left: current.offsetLeft + (current.offsetWidth - list.clientWidth) / 2 });
}

/** @param {App} app @param {(step: number) => boolean} stopsAt */
function stepper(app, stopsAt) {
  const last = app.steps.length - 1;
  const stops = [...app.steps.keys()].filter((step) => step === last || stopsAt(step));
  /** @type {[string, number | undefined, string][]} */
  const buttons = [
    ["First position", 0, "M6 5v14M18 5l-8 7 8 7"],
    ["Undo", stops.findLast((step) => step < app.at), "M15 5l-8 7 8 7"],
    ["Redo", stops.find((step) => step > app.at), "M9 5l8 7-8 7"],
    ["Last position", last, "M18 5v14M6 5l8 7-8 7"],
  ];
  return h(
    "div.stepper",
    {},
    buttons.map(([label, step, d]) =>
      control(
        "button.button",
        step !== undefined && step !== app.at && (() => app.jump(step)),
        { "aria-label": label, title: label },
        h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d })),
        (label === "Undo" || label === "Redo") && label,
      ),
    ),
  );
}
