// A box for a position, a game, or a link to either.

import { Refused, reading, timeline } from "../api.js";
import { h } from "../dom.js";
import { bringIn } from "../navigation.js";
import { showTable } from "../scrolling.js";
import { BLANK, LONGEST_NAME, readAddress } from "../state.js";
import { button, card, row } from "./controls.js";
/** @import {App} from "../app.js" */
/** @import {Child} from "../dom.js" */
/** @import {State} from "../state.js" */

/** A query ends at a space, unless a move follows: some chats show a link's `+` as a space. */
const QUERY = /\?((?:[^\s#<>"'`()[\]*|]| (?=moves |[a-d][1-4]\b|:[\da-f]\b))+)/g;
/** The punctuation after a link is not part of it, though a board may itself end in dots. */
const SENTENCE_END = /(=(?:[\w.]{4}(?:\/|%2F)){3}[\w.]{4})?[.,;:!?…”’»]{0,9}$/;

/** What has been typed and not loaded, as the box is made anew when its card moves. */
let draft = "";

/** A position stays on this screen, and a game goes to Analyse. @param {App} app @param {...Child} buttons More ways in. */
export function pasteCard(app, ...buttons) {
  const load = () => {
    const text = draft;
    const task = async () => {
      await bringIn(app, await readPasted(app, text));
      draft = "";
      showTable();
    };
    return app.act(task, { ifRefused: "That cannot be loaded" });
  };
  const placeholder = "8.../.3../..../...c:5\n:5 b3:c a1:0\nor a link from this site";
  const oninput = (/** @type {Event} */ { target }) => (draft = /** @type {HTMLTextAreaElement} */ (target).value);
  const box = { id: "pasted", rows: 3, placeholder, spellcheck: "false", autocapitalize: "off", value: draft, oninput };
  return card(
    "Paste",
    h("label.note", { for: "pasted" }, "A position or a game"),
    h("textarea", box),
    row(button("Load", load), ...buttons),
  );
}

/** The text itself comes first, since a game's comment may hold a link. @param {App} app @param {string} text @returns {Promise<State>} */
async function readPasted(app, text) {
  if (!text.trim()) throw new Refused("the box is empty, so first paste a position, a game or a link");
  const read = async (/** @type {State} */ state) => {
    const { game, rules, steps, players } = await app.fetch(
      state.rules ? timeline(state.game, state.rules) : reading(state.game, app.state.rules),
    );
    if (steps.length === 1) return { ...BLANK, view: app.state.view, game, rules };
    const [first, second] = (players ?? [state.first, state.second]).map((name) => name?.slice(0, LONGEST_NAME) ?? "");
    return { ...state, view: "analyse", game, rules, first, second, hints: false, answer: false };
  };
  try {
    return await read({ ...BLANK, game: text });
  } catch (error) {
    const link = error instanceof Refused && findLink(text);
    if (!link) throw error;
    return read(link);
  }
}

/** @param {string} text */
function findLink(text) {
  const queries = [...text.replaceAll("&amp;", "&").matchAll(QUERY)].map(([, query]) =>
    query.replace(SENTENCE_END, "$1"),
  );
  const ours = new Set(queries.filter((query) => /(^|&)(view|game)=/.test(query)));
  if (ours.size > 1) throw new Refused(`the text has ${ours.size} links, so paste one at a time`);
  const [query] = ours;
  if (!query) return null;
  const { state, complaints } = readAddress(query);
  if (state.game === BLANK.game) complaints.push("the link has no game in it");
  if (complaints.length > 0) throw new Refused(complaints.join("; "));
  return state;
}
