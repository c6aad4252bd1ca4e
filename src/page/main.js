// Starts the page, and draws it whenever anything has changed.

import { App } from "./app.js";
import { reviewFinishedGames } from "./blunders.js";
import { draw, h } from "./dom.js";
import { news } from "./link.js";
import { openAddress } from "./navigation.js";
import { focusTurn, followTurn } from "./parts/grid.js";
import { header } from "./parts/header.js";
import { revealCurrentMove } from "./parts/move-list.js";
import { closeNewGame, newGameDialog } from "./parts/new-game.js";
import { notice } from "./parts/notice.js";
import { followPosition, isPastTable } from "./scrolling.js";
import { ignoreSlips } from "./slips.js";
import { VIEWS } from "./state.js";
import { analyseView } from "./views/analyse.js";
import { defendView } from "./views/defend.js";
import { playView } from "./views/play.js";
import { puzzleView } from "./views/puzzle.js";
import { recordView } from "./views/record.js";
import { retryView } from "./views/retry.js";
import { rulesView } from "./views/rules.js";
import { setupView } from "./views/setup.js";

/** @type {Record<string, (app: App) => import("./dom.js").Tag>} */
const SCREENS = {
  play: playView,
  analyse: analyseView,
  puzzle: puzzleView,
  retry: retryView,
  defend: defendView,
  record: recordView,
  setup: setupView,
  rules: rulesView,
};

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const app = new App(redraw);
let [viewOnShow, wasPastTable] = ["", false];

function redraw() {
  const { view } = app.state;
  const focused = document.activeElement;
  let screen = describeScreen();
  // It may speak of waiting for something that it turned out not to need.
  if (app.requests.sweep()) screen = describeScreen();
  document.title = `${VIEWS[view]} · Quartobase`;
  const main = h("main", { class: `${view}-view`, "aria-busy": app.actions.isBusy }, notice(app), screen);
  draw(root, [header(app), main, newGameDialog(app) || ""]);
  if (view !== viewOnShow) scrollTo(0, 0);
  viewOnShow = view;
  /** @type {HTMLDialogElement | null} */ (root.querySelector("dialog:not([open])"))?.showModal();
  if (focused && !focused.isConnected) recoverFocus();
  followTurn();
  revealCurrentMove();
  followPosition(app.step?.position ?? "");
}

function describeScreen() {
  app.requests.beginDrawing();
  if (app.steps.length === 0) {
    return app.attempts.some(({ isSlow }) => isSlow) && h("p.note.loading", {}, news.text || "Waiting for the engine…");
  }
  const screen = h("div.screen", { key: app.state.view }, SCREENS[app.state.view](app));
  reviewFinishedGames(app);
  return screen;
}

/** The control that had the focus has gone, so it passes to the likeliest next one. */
function recoverFocus() {
  if (focusTurn()) return;
  const candidates = [".actions .primary", ".actions button", "nav [aria-current]"].map((where) =>
    root.querySelector(where),
  );
  /** @type {HTMLElement} */ (candidates.find(Boolean)).focus({ preventScroll: true });
}

function start() {
  root.replaceChildren();
  ignoreSlips();
  news.addEventListener("change", redraw);
  addEventListener("resize", revealCurrentMove);
  addEventListener("popstate", () => {
    closeNewGame();
    void openAddress(app);
  });
  addEventListener("storage", ({ key }) => {
    app.book.reload(key ?? "");
    redraw();
  });
  addEventListener("scroll", () => {
    if (wasPastTable !== (wasPastTable = isPastTable())) redraw();
  });
  addEventListener("keydown", (event) => {
    const label = { ArrowLeft: "Undo", ArrowRight: "Redo" }[event.key];
    const isTaken = event.target instanceof Element && event.target.closest("input, textarea, dialog, .grid");
    if (!label || isTaken || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    /** @type {HTMLElement | null} */ (root.querySelector(`button[aria-label="${label}"]`))?.click();
  });
  void openAddress(app);
}

// Otherwise boot.js says why not.
if (!document.documentElement.hasAttribute("data-unfit")) start();
