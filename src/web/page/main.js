// Starts the page, and draws it whenever anything has changed.

import { App } from "./app.js";
import { draw, h } from "./dom.js";
import { followTurn } from "./parts/grid.js";
import { header } from "./parts/header.js";
import { revealCurrentMove } from "./parts/move-list.js";
import { notice } from "./parts/notice.js";
import { VIEWS } from "./state.js";
import { analyseView } from "./views/analyse.js";
import { playView } from "./views/play.js";
import { puzzleView } from "./views/puzzle.js";
import { rulesView } from "./views/rules.js";
import { setupView } from "./views/setup.js";

const SCREENS = { play: playView, analyse: analyseView, puzzle: puzzleView, setup: setupView, rules: rulesView };

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const app = new App(redraw);

function redraw() {
  const view = /** @type {keyof VIEWS} */ (app.state.view);
  const screen = app.steps.length > 0 ? SCREENS[view](app) : [];
  app.requests.sweep();
  document.title = `${VIEWS[view]} · Quartobase`;
  draw(root, [header(app), h("main", { class: `${view}-view`, "aria-busy": app.busy }, notice(app), screen)]);
  followTurn();
  revealCurrentMove();
}

addEventListener("popstate", () => app.open());

addEventListener("keydown", (event) => {
  const label = { ArrowLeft: "Undo", ArrowRight: "Redo" }[event.key];
  const isTaken = event.target instanceof Element && event.target.closest("input, select, textarea, .grid");
  if (!label || isTaken || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  /** @type {HTMLElement | null} */ (root.querySelector(`button[aria-label="${label}"]`))?.click();
});

await app.open();
