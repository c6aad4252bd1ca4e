// The player's record: every game, and every try at a puzzle.
//
// Each entry has a key of its own in storage, so tabs never write over each other's. The keys name no path, as some hosts
// give each upload of a site a new one.

import { continues, readAddress } from "../state.js";
import { lastingKeys, read, write } from "../storage.js";
import { fault } from "./entries.js";
import { moveListedGames } from "./migration.js";
/** @import {State} from "../state.js" */
/** @import {Entry, Game, Try} from "./entries.js" */

/** @typedef {Game & {state: State}} KeptGame */

const PREFIX = "quartobase record ";

export class Book {
  /** False once the browser has refused to keep an entry, which then lasts only as long as the page. */
  isLasting = true;
  /** @type {Map<string, KeptGame | Try>} */
  #entries = new Map();

  constructor() {
    for (const key of lastingKeys()) this.reload(key);
    moveListedGames((game) => this.has(game.id) || this.put(game));
  }

  /** Takes in what storage has under a key, which another tab may have changed. @param {string} key */
  reload(key) {
    if (!key.startsWith(PREFIX)) return;
    this.#entries.delete(key.slice(PREFIX.length));
    try {
      const entry = JSON.parse(read("localStorage", key) ?? "");
      if (!fault(entry)) this.#hold(entry);
    } catch {
      // It has been removed, or is junk.
    }
  }

  /** Latest first. @param {string} [view] */
  games(view) {
    const games = [...this.#entries.values()].filter((entry) => entry.kind === "game");
    return games.filter(({ state }) => !view || state.view === view).sort((a, b) => b.time - a.time);
  }

  /** Earliest first. @param {Try["kind"]} [kind] */
  tries(kind) {
    const tries = [...this.#entries.values()].filter((entry) => entry.kind !== "game");
    return tries.filter((entry) => !kind || entry.kind === kind).sort((a, b) => a.time - b.time);
  }

  /** @param {string} id */
  has(id) {
    return this.#entries.has(id);
  }

  /** Whether it was stored. @param {Entry} entry */
  put(entry) {
    this.#hold(entry);
    const isStored = write("localStorage", PREFIX + entry.id, JSON.stringify(bare(entry)));
    this.isLasting &&= isStored;
    return isStored;
  }

  /** @param {Entry} entry */
  remove({ id }) {
    this.#entries.delete(id);
    write("localStorage", PREFIX + id, null);
  }

  /** Adds what is new, and returns it. @param {Entry[]} entries */
  merge(entries) {
    return entries.flatMap((entry) => {
      const added = this.#newPart(entry);
      if (added) this.put(added);
      return added ?? [];
    });
  }

  /** Of two stages of a game the later stays. If it went two ways in two browsers, both do. @param {Entry} entry @returns {Entry | null} */
  #newPart(entry) {
    const own = this.#entries.get(entry.id);
    if (!own) return entry;
    if (own.kind !== "game" || entry.kind !== "game") return null;
    const { state } = readAddress(entry.address);
    if (continues(own.state, state)) return null;
    return continues(state, own.state) ? entry : this.#newPart({ ...entry, id: `${entry.id}+` });
  }

  /** All of it, as it is stored. */
  entries() {
    return [...this.games(), ...this.tries()].map(bare);
  }

  /** @param {Entry} entry */
  #hold(entry) {
    this.#entries.set(entry.id, entry.kind === "game" ? { ...entry, state: readAddress(entry.address).state } : entry);
  }
}

/** @param {Entry} entry @returns {object} */
function bare(entry) {
  return { ...entry, state: undefined };
}
