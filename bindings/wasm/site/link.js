// The page's one way to the engine, on the static site. It takes the place of the link to `quartobase serve`.

import { Download } from "./engine/download.js";
import { Lane } from "./engine/lane.js";
import { LargeTables } from "./engine/large-tables.js";
import { keepOffline } from "./engine/offline.js";
import { RELEASE } from "./engine/release.js";

/** @typedef {{op?: string, rules?: string, agent?: string, time_ms?: number}} Request */

/** What the player should know of the engine itself. The target fires `change` whenever the text does. */
export const news = Object.assign(new EventTarget(), { text: "Loading the engine…" });

const engine = new Download(RELEASE.module, "The engine could not be downloaded. Check your connection.");
const tables = new Map(Object.entries(RELEASE.tables).map(([rules, files]) => [rules, new LargeTables(files, report)]));
/** Moves on the board have a worker of their own, so that they never wait behind a search. */
const games = new Lane(() => []);
const searches = new Lane(() => [...tables.values()].flatMap((ofRules) => ofRules.contents ?? []));
let [hasStarted, isOutdated] = [false, false];

/**
 * The reply to a request of the engine protocol, which may be a refusal. It rejects only if there is no reply.
 * @param {Request} request @param {AbortSignal} [signal] @returns {Promise<any>}
 */
export async function ask(request, signal = new AbortController().signal) {
  const module = await engine.get(signal);
  const reply = await (request.op === "game" ? games.ask(module, request, signal) : search(module, request, signal));
  // The board needs only this reply, so no other download has taken any of the connection until now.
  if (!hasStarted) start(module);
  tables.get(reply.rules)?.fetch();
  return reply;
}

/**
 * By search alone or with the large tables, whichever is first.
 * @param {ArrayBuffer} module @param {Request} request @param {AbortSignal} signal
 */
async function search(module, request, signal) {
  const large = tables.get(request.rules ?? "classic");
  if (large && !large.contents) {
    const early = new AbortController();
    signal.throwIfAborted();
    signal.addEventListener("abort", () => early.abort(signal.reason));
    large.fetch();
    const reply = await Promise.race([searchWithoutTables(module, request, early.signal), large.arrival]);
    early.abort();
    if (reply) return reply;
  }
  return searches.ask(module, request, signal);
}

/**
 * Everything is as exact as with the tables, and only slower. But the perfect player guesses once its clock has run out,
 * so a move that took over half of it is checked by an analysis, which has no clock.
 * @param {ArrayBuffer} module @param {Request} request @param {AbortSignal} signal
 */
async function searchWithoutTables(module, request, signal) {
  const started = performance.now();
  const reply = await searches.ask(module, request, signal);
  const isPerfect = reply.move && (request.agent ?? "perfect") === "perfect";
  if (!isPerfect || performance.now() - started < (request.time_ms ?? 0) / 2) return reply;
  const analysis = await searches.ask(module, { ...request, op: "analyze" }, signal);
  return reply.value === analysis.value ? reply : { ...reply, move: analysis.moves[0].move, value: analysis.value };
}

/** @param {ArrayBuffer} module */
function start(module) {
  hasStarted = true;
  report();
  // This only starts the worker ahead of its first search, which reports any failure.
  searches.ask(module, { op: "info" }, new AbortController().signal).catch(() => {});
  keepOffline(() => {
    isOutdated = true;
    report();
  });
}

/** The page has one short line for this. */
function report() {
  const ofTables = [...tables.values()].find((ofRules) => ofRules.news)?.news ?? "";
  const text = isOutdated ? "Reload for a new version" : ofTables;
  if (text === news.text) return;
  news.text = text;
  news.dispatchEvent(new Event("change"));
}
