// The game as text, and the link to it.

import { h } from "../dom.js";
import { writeAddress } from "../state.js";
import { button, card, row } from "./controls.js";
/** @import {App} from "../app.js" */

/** What was last copied, so that its button can say so. */
let copied = "";

/** @param {App} app */
export function shareCard(app) {
  const copyButton = (/** @type {string} */ name, /** @type {string} */ text) =>
    button(copied === text ? "Copied" : `Copy ${name}`, async () => {
      try {
        await navigator.clipboard.writeText(text);
        copied = text;
        app.redraw();
      } catch {
        // Browsers keep the clipboard from a page that another machine serves over plain HTTP.
        app.tell({ text: `The browser will not copy for this page. Select the text instead: ${text}` });
      }
    });
  const { game } = app.state;
  return card(
    "Share",
    h("code", {}, game),
    row(
      copyButton("link", new URL(writeAddress(app.state), location.href).href),
      app.steps.length > 1 && copyButton("game", game),
      copyButton("position", app.step.position),
    ),
  );
}
