// The moves so far, with undo, redo and jump.

import { classes, h } from "../dom.js";
import { sharedSteps, turns } from "../notation.js";
import { moveInWords, playerName, valueInWords } from "../words.js";
import { control, stepButton } from "./controls.js";
import { moveLabel } from "./line.js";
/** @import {ReviewedMove} from "../api.js" */
/** @import {App} from "../app.js" */

/** @param {App} app @param {ReviewedMove[]} [review] */
export function moveList(app, review) {
  const shared = sharedSteps(app.steps, app.mainSteps);
  const entries = turns(app.steps).map(({ move, player, from, to }, index) => {
    const isAside = to >= shared;
    const judged = isAside ? undefined : review?.[index];
    const judgement = judged && `${valueInWords(judged.value)}${judged.blunder ? ", a blunder" : ""}`;
    const mover = isAside ? "side line" : playerName(app.state, player);
    const label = [`Move ${index + 1}`, mover, moveInWords(move), judgement].filter(Boolean).join(", ");
    const props = {
      "aria-label": label,
      "aria-current": from < app.at && app.at <= to ? "step" : null,
      title: label,
      class: classes({ undone: from >= app.at, aside: isAside }),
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
    h("h2.unseen", {}, "Moves"),
    h("div.players", { "aria-hidden": true }, names),
    entries.length > 0 ? h("ol.moves", {}, entries) : h("p.note", {}, "No moves yet."),
  );
}

/** The move that was last scrolled to, and where it lay. The list is the reader's to scroll until either changes. */
let revealed = { move: /** @type {Element | null} */ (null), left: 0 };

/** Scrolls the list, and never the page, to the move on show. */
export function revealCurrentMove() {
  const move = document.querySelector(".moves [aria-current]");
  const list = move?.closest("ol");
  if (!list || !(move instanceof HTMLElement)) return;
  const left = move.offsetLeft + (move.offsetWidth - list.clientWidth) / 2;
  if (move !== revealed.move || left !== revealed.left) list.scrollTo({ left });
  revealed = { move, left };
}

/** @param {App} app @param {(step: number) => boolean} stopsAt Undo and redo pass other steps. */
export function stepper(app, stopsAt = () => true) {
  const stops = () => [...app.steps.keys()].filter((step) => step === app.steps.length - 1 || stopsAt(step));
  // A press may follow others that are still on their way, so its target is found when its turn comes.
  const step = (/** @type {Parameters<stepButton>[0]} */ label, /** @type {() => number | undefined} */ target) =>
    stepButton(label, () => app.go(() => ({ at: target() ?? app.at }), { history: "replace" }), {
      "aria-disabled": (target() ?? app.at) === app.at,
    });
  return h(
    "div.stepper",
    {},
    step("First position", () => 0),
    step("Undo", () => stops().findLast((step) => step < app.at)),
    step("Redo", () => stops().find((step) => step > app.at)),
    step("Last position", () => app.steps.length - 1),
  );
}
