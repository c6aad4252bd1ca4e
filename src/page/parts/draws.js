// Which draw is hardest to hold.

import * as api from "../api.js";
import { h } from "../dom.js";
import { halves } from "../notation.js";
import { moveInWords, shareInWords } from "../words.js";
import { card, control } from "./controls.js";
import { moveLabel } from "./line.js";
/** @import {App} from "../app.js" */

const DRAWS_LISTED = 3;

/** For views: the drawing moves of a drawn position, hardest to hold first. Undefined until they are known. @param {App} app */
function drawsOf(app) {
  const isDrawn = app.step.status === "ongoing" && app.analysis()?.value === "D";
  return isDrawn ? app.requests.answer(api.traps(app.step.position, app.state.rules)) : undefined;
}

/** The same, but none unless some reply to them loses. @param {App} app */
export function trapsOf(app) {
  const draws = drawsOf(app);
  return draws?.[0].losing ? draws : [];
}

/** A sentence that also explains the figures on the table. @param {App} app */
export function hardestInWords(app) {
  const [hardest] = trapsOf(app);
  if (!hardest) return "";
  const [first] = halves(hardest.move);
  const choice = first.startsWith(":") ? "a ringed piece" : first;
  return `A draw, hardest to hold after ${choice}: ${shareInWords(hardest)} of the safe-looking replies lose.`;
}

/** @param {App} app */
export function drawsCard(app) {
  const [draws, { position }] = [drawsOf(app), app.step];
  if (!draws) return null;
  const entries = draws.slice(0, DRAWS_LISTED).map((trap) => {
    const play = () => app.go(() => app.step.position === position && app.playing([trap.move]));
    const words = `${trap.losing} of ${trap.replies} lose`;
    const props = { "aria-label": `Draw: ${moveInWords(trap.move)}, and ${words}` };
    return h("li", {}, control("button.move", play, props, moveLabel(trap.move), h("span.worth", {}, words)));
  });
  return card(
    "Hardest draws",
    h(
      "p.note",
      {},
      "A reply looks safe if its gift does not win at once. ",
      draws[0].losing > 0
        ? "After these draws, the largest share of such replies lose."
        : "Here no such reply loses, after any draw.",
    ),
    draws[0].losing > 0 && h("ol.line.wide", {}, entries),
  );
}
