// The way to the screen on which a win is put to the test.

import { handOver } from "../navigation.js";
import { readValue } from "../notation.js";
import { button } from "./controls.js";
/** @import {App} from "../app.js" */

/** A shorter win leaves no defence to try, and a longer one may have too many answers to list. */
const [SHORTEST, LONGEST] = [4, 7];

/** The screen that it was last pressed on. @param {App} app */
export function defendedFrom({ store }) {
  return ["analyse", "retry"].find((view) => view === store.text("defend from")) ?? "puzzle";
}

/** For views: nothing unless one side has a win of some length there. @param {App} app @param {string} position */
export function defendButton(app, position) {
  const { placements } = readValue(app.analysis(position)?.value ?? "D");
  const open = () => {
    app.store.keepText("defend from", app.state.view);
    return handOver(app, "defend", () => ({ game: position }));
  };
  return placements >= SHORTEST && placements <= LONGEST && button("Try a defence", open);
}
