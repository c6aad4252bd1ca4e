// The name and the tabs.

import { h } from "../dom.js";
import { destination, visit } from "../navigation.js";
import { VIEWS, writeAddress } from "../state.js";
/** @import {App} from "../app.js" */

const TABS = ["play", "analyse", "puzzle", "record", "setup", "rules"];

/** @param {App} app */
export function header(app) {
  // The screens without a tab are kinds of puzzle.
  const current = TABS.includes(app.state.view) ? app.state.view : "puzzle";
  const tabs = TABS.map((view) => {
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      void visit(app, view);
    };
    const href = writeAddress(destination(app, view));
    return h("a", { href, "aria-current": view === current ? "page" : null, onclick }, VIEWS[view]);
  });
  return h(
    "header",
    {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "", width: 30, height: 30 }), h("span", {}, "Quartobase")),
    h("nav", { "aria-label": "Screens" }, tabs),
  );
}
