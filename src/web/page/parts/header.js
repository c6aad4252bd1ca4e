// The name, the tabs and the rules switch.

import { h } from "../dom.js";
import { BLANK, VIEWS, writeAddress } from "../state.js";
import { choice } from "./controls.js";
/** @import {App} from "../app.js" */
/** @import {State} from "../state.js" */

/** @param {App} app */
export function header(app) {
  const tabs = Object.entries(VIEWS).map(([view, label]) => {
    const target = destination(app, view);
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      void app.go(target);
    };
    return h(
      "a",
      { href: writeAddress(target), "aria-current": view === app.state.view ? "page" : null, onclick },
      label,
    );
  });
  const setRules = (/** @type {string} */ rules) =>
    app.go(
      { rules, original: "", ...(app.state.view === "puzzle" ? { game: BLANK.game, at: null } : {}) },
      { ifRefused: `This game does not fit the ${rules} rules, so start another first` },
    );
  return h(
    "header",
    {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "", width: 30, height: 30 }), "Quartobase"),
    h("nav", { "aria-label": "Screens" }, tabs),
    choice("Rules", { classic: "Classic", squares: "Squares" }, app.state.rules, setRules),
  );
}

/**
 * Where a tab leads. Play and Puzzles return to where they were left; the other screens take the game along.
 * @param {App} app @param {string} view @returns {State}
 */
export function destination({ state, recent, step }, view) {
  const [fresh, left] = [{ ...BLANK, view, rules: state.rules }, recent[view]];
  if (view === state.view) return state;
  if (view === "puzzle") return left?.rules === state.rules ? left : fresh;
  if (view === "setup") return { ...fresh, game: step?.position ?? BLANK.game };
  if (view === "play" && left) return left.game === BLANK.game ? { ...left, rules: state.rules } : left;
  if (view === "play" && state.view === "puzzle") return fresh;
  // A board that is analysed from the start has no game's players to name.
  if (view === "analyse" && state.game === BLANK.game) return fresh;
  return { ...state, view, hints: false, original: "" };
}
