// The page's one way to the engine, on the static site. It takes the place of the link to `quartobase serve`.

import { keepOffline } from "./offline/registration.js";
import { keepTable, keptTable } from "./offline/tables.js";
import { fetchFile, startThread } from "./package/browser-host.js";
import { Dispatcher, newHost } from "./package/dispatcher.js";

/** What the player should know of the engine itself. The target fires `change` whenever the text does. */
export const news = Object.assign(new EventTarget(), { text: "Loading the engine…" });

const host = newHost(startThread, fetchFile, readTable);
const dispatcher = new Dispatcher(host);
/** Of each table that is late or lost. @type {Map<object, string>} */
const tableNews = new Map();
let [hasStarted, isKept, isOutdated] = [false, false, false];

/**
 * The reply to a request of the engine protocol, which may be a refusal. It rejects only if there is no reply.
 * @param {object} request @param {AbortSignal} [signal] @returns {Promise<any>}
 */
export async function ask(request, signal) {
  const reply = await dispatcher.ask({ ...request }, signal);
  // The board needs only this reply, so no other download has taken any of the connection until now.
  if (!hasStarted) start();
  // Every game passes through its table, and the next one may be offline.
  for (const table of host.tables) if (table.rules === reply.rules) table.fetch();
  return reply;
}

function start() {
  hasStarted = true;
  report();
  // This only starts the worker ahead of its first search, which reports any failure.
  dispatcher.ask({ op: "info" }).catch(() => {});
  // A browser has no service workers over plain HTTP, and may refuse them. The site then works only online.
  keepOffline((isThisVersion) => {
    [isKept, isOutdated] = [isThisVersion, !isThisVersion];
    report();
  }).catch(() => {});
}

/** @type {import("./package/download.js").Read} */
async function readTable(file, options) {
  const tell = (/** @type {string} */ text) => (tableNews.set(file, text), report());
  try {
    let bytes = await keptTable(file).catch(() => undefined);
    if (!bytes) {
      if (!options.isRetry) tell("Loading the opening tables…");
      bytes = await fetchFile(file, options);
      await keepTable(file, bytes).catch(() => {});
    }
    tell("");
    return bytes;
  } catch (error) {
    tell("No tables: slower, but still exact");
    throw error;
  }
}

/** The page has one short line for this. */
function report() {
  const text =
    (isOutdated && "Reload for a new version") ||
    [...tableNews.values()].find(Boolean) ||
    (isKept ? "Ready to use offline" : "");
  if (text === news.text) return;
  news.text = text;
  news.dispatchEvent(new Event("change"));
}
