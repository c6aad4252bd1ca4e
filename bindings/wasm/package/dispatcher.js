// Gives each request of the engine protocol to a worker, with the files that it needs.

import { unlessAborted } from "./abort.js";
import { Download } from "./download.js";
import { MODULE, TABLES } from "./files.js";
import { Lane } from "./lane.js";
import { LargeTable } from "./large-table.js";

/** @import {Read} from "./download.js" */
/** @typedef {{op?: string, agent?: string, time_ms?: number, [field: string]: unknown}} Request */
/** @typedef {{module: Download, tables: LargeTable[], startThread: import("./lane.js").StartThread}} Host */

/**
 * What all the engines of a page or a process share.
 * @param {Host["startThread"]} startThread @param {Read} read @param {Read} [readTable] @returns {Host}
 */
export function newHost(startThread, read, readTable = read) {
  const tables = TABLES.map((file) => new LargeTable(file, readTable));
  return { module: new Download(MODULE, read), tables, startThread };
}

export class Dispatcher {
  #host;
  /** Moves on the board have a worker of their own, so that they never wait behind a search. */
  #games;
  #searches;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#games = new Lane(host.startThread, () => []);
    this.#searches = new Lane(host.startThread, () => host.tables.flatMap(({ bytes }) => bytes ?? []));
  }

  /**
   * The reply, which may be a refusal. It rejects only if there is no reply.
   * @param {Request} request @param {AbortSignal} [signal] @returns {Promise<any>}
   */
  async ask(request, signal) {
    const module = await this.#host.module.get(signal);
    if (request.op === "game") return this.#games.ask(module, JSON.stringify(request), signal);
    /** @param {Request} changes @param {AbortSignal} [until] */
    const search = (changes, until = signal) =>
      this.#searches.ask(module, JSON.stringify({ ...request, ...changes }), until);

    // Only the engine can tell a text's rules and depth.
    const isLacking = this.#host.tables.some(({ bytes }) => !bytes);
    const table = isLacking && this.#tableFor(request, await search({ op: "game" }));
    if (!table || table.bytes) return search({});

    // By search alone or with the table, whichever is first.
    table.fetch();
    const early = new AbortController();
    const race = () => Promise.race([withoutTable(request, (changes) => search(changes, early.signal)), table.arrival]);
    const reply = await unlessAborted(signal, race, () => early.abort());
    early.abort();
    return reply ?? search({});
  }

  close() {
    for (const lane of [this.#games, this.#searches]) lane.close(new Error("The engine is closed."));
  }

  /**
   * The large table that the request would look into.
   * @param {Request} request @param {Partial<import("./types.js").Game>} game
   */
  #tableFor({ op, agent }, { rules, steps = [] }) {
    const depths = steps.slice(op === "review" ? 0 : -1).map(({ position }) => position.replace(/\W/g, "").length);
    // An analysis needs the value after each move. A strategy and a trap need those after each reply too.
    const turns = op === "analyze" || op === "review" ? 1 : 2;
    const isNear = (/** @type {LargeTable} */ table) =>
      depths.some((depth) => depth < table.depth && depth + turns >= table.depth);
    if (op === "move" && !isPerfect(agent)) return undefined;
    return this.#host.tables.find((table) => table.rules === rules && isNear(table));
  }
}

/** @param {Request["agent"]} agent */
function isPerfect(agent) {
  return /perfect/i.test(agent ?? "perfect");
}

/**
 * Everything is as exact as with the table, and only slower. But the perfect player guesses once its clock has run out,
 * so a move that took over half of it is checked by an analysis, which has no clock.
 * @param {Request} request @param {(changes: Request) => Promise<any>} search
 */
async function withoutTable({ time_ms }, search) {
  const started = performance.now();
  const reply = await search({});
  if (!reply.move || performance.now() - started < (time_ms ?? Infinity) / 2) return reply;
  const { value, moves } = await search({ op: "analyze" });
  return reply.value === value ? reply : { ...reply, move: moves[0].move, value };
}
