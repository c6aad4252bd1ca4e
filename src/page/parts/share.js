// The game as text, and the link to it.

import { h } from "../dom.js";
import { hasMoves } from "../notation.js";
import { writeAddress } from "../state.js";
import { button, card, row } from "./controls.js";
/** @import {App} from "../app.js" */
/** @import {State} from "../state.js" */

/** What was last copied, so that its button can say so. */
let copied = "";
let forgetting = 0;
const COPIED_MS = 2000;

/** @param {App} app @param {State} state What is shared, if not all that is on show. */
export function shareCard(app, state = app.state) {
  const copyButton = (/** @type {string} */ name, /** @type {string} */ text) =>
    button(copied === text ? "Copied" : `Copy ${name}`, async () => {
      try {
        await navigator.clipboard.writeText(text);
        copied = text;
        clearTimeout(forgetting);
        forgetting = setTimeout(() => {
          copied = "";
          app.redraw();
        }, COPIED_MS);
      } catch {
        // Browsers keep the clipboard from a page that another machine serves over plain HTTP.
        app.tell(`The browser will not copy for this page. Select the text instead: ${text}`);
      }
      app.redraw();
    });
  const { game } = state;
  const isGame = hasMoves(game);
  return card(
    "Share",
    h("code", {}, game),
    row(
      copyButton("link", new URL(writeAddress(state), location.href).href),
      isGame && copyButton("game", `${game}  # ${caption(app, state)}`),
      copyButton("position", (isGame ? app.step : app.steps[0]).position),
    ),
  );
}

/** As a saved game has it. Only that of a finished game can name its players. @param {App} app @param {State} state */
function caption({ lastStep }, { rules, first, second, original }) {
  if (!first || !second || original || lastStep.status === "ongoing") return `${rules} rules`;
  // In quotes, no name can be taken for part of the comment.
  const names = [first, second].map((name) => (/^[\w:.-]+$/.test(name) ? name : JSON.stringify(name)));
  const result = lastStep.status === "won" ? `${names[lastStep.player - 1]} won` : "drawn";
  return `game 1, ${rules} rules; ${names[0]} started; ${names[1]} followed; ${result}`;
}
