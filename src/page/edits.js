// The positions that the editor has had, for Undo and Redo.

import { EMPTY_BOARD } from "./notation.js";
import { BLANK } from "./state.js";
/** @import {State} from "./state.js" */
/** @import {Store} from "./store.js" */

/** The latest of each is last. Version 1 of the storage has one position under the first name. */
const LISTS = { undo: "setup displaced", redo: "setup undone" };
const EDITS_KEPT = 200;

/** Before the editor shows a state, from wherever it has come. @param {Store} store @param {State} state */
export function noteEdit(store, state) {
  const before = store.state("setup");
  const board = (/** @type {State} */ { game, rules }) => (game === BLANK.game ? EMPTY_BOARD : `${game} ${rules}`);
  if (!before || board(before) === board(state)) return;
  store.keep(LISTS.undo, ...edits(store, "undo").slice(1 - EDITS_KEPT), before);
  store.keep(LISTS.redo);
}

/** @param {Store} store @param {keyof LISTS} way */
export function edits(store, way) {
  return store.states(LISTS[way]).filter(({ view }) => view === "setup");
}

/** Makes the next state in one direction the editor's own, so that showing it is no edit. @param {Store} store @param {keyof LISTS} way */
export function stepEdits(store, way) {
  const [ahead, current, back] = [edits(store, way), store.state("setup"), way === "undo" ? "redo" : "undo"];
  const [next, behind] = [ahead.pop(), /** @type {keyof LISTS} */ (back)];
  if (!next || !current) return;
  store.keep(LISTS[behind], ...edits(store, behind), current);
  store.keep(LISTS[way], ...ahead);
  store.keep("setup", next);
}
