// The rules of what a screen has on show.

import { RULES } from "../state.js";
import { rulesInWords } from "../words.js";
import { choice, field } from "./controls.js";
/** @import {App, Update} from "../app.js" */

/** New games and puzzles then have them too. @param {App} app @param {Update} [change] What else other rules change. */
export function rulesField(app, change) {
  const choose = (/** @type {string} */ rules) => {
    const task = async () => {
      await app.show({ ...app.state, ...change, rules });
      app.prefer({ rules });
    };
    return app.act(task, { ifRefused: `This does not fit the ${rulesInWords(rules)}` });
  };
  return field("Rules", choice("Rules", RULES, app.state.rules, choose));
}
