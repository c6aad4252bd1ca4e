// What has gone wrong, and a way to go on.

import { h } from "../dom.js";
import { button } from "./controls.js";
/** @import {App} from "../app.js" */

/** @param {App} app */
export function notice(app) {
  const { failure } = app.requests;
  const shown = app.notice ?? (failure && { text: failure.message, retry: () => {} });
  const retry = () => {
    shown?.retry?.();
    app.requests.retry();
  };
  return h(
    "div.notices",
    { role: "alert" },
    shown &&
      h(
        "div.notice",
        {},
        h("p", {}, shown.text, shown.retry && " Your game is kept, here and in the address bar."),
        shown.retry ? button("Try again", retry) : button("Dismiss", () => app.tell(null)),
      ),
  );
}
