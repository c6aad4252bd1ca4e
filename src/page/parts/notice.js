// What has gone wrong or been done, and a way to go on.

import { h } from "../dom.js";
import { button } from "./controls.js";
/** @import {App} from "../app.js" */

/** @param {App} app */
export function notice(app) {
  return h("div.notices", { role: "alert" }, told(app), trouble(app));
}

/** @param {App} app */
function told(app) {
  if (!app.notice) return null;
  const { text, isFault, undo } = app.notice;
  const dismiss = () => {
    app.notice = null;
    app.redraw();
  };
  return h(
    "div.notice",
    { class: !isFault && "calm" },
    h("p", {}, text),
    undo && button("Put it back", () => app.act(undo)),
    button("Dismiss", dismiss),
  );
}

/** @param {App} app */
function trouble(app) {
  const { actions, requests, attempts } = app;
  const attempt = attempts.find(({ failure }) => failure) ?? attempts.find(({ isStalled }) => isStalled);
  if (!attempt) return null;
  const retry = () => {
    requests.retry(({ failure, isStalled }) => failure || isStalled);
    actions.retry();
    app.redraw();
  };
  const cancel = () => {
    actions.drop();
    app.redraw();
  };
  const canCancel = app.steps.length > 0 && actions.attempt?.isStalled && !actions.queue[0].isAutomatic;
  return h(
    "div.notice",
    { class: !attempt.failure && "calm" },
    h("p", {}, attempt.failure?.message ?? "The engine is taking a long time.", " Your game is kept."),
    button("Try again", retry),
    canCancel && button("Cancel", cancel),
  );
}
