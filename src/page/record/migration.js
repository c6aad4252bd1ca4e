// Brings the lists of games that version 1 of the page's storage has into the record.
//
// A list is under `quartobase PATH VIEW games`. Each line has an address, a summary and `over` or nothing, between tabs,
// and the latest is first. The lists stay, since a tab or a copy of the site that has not been updated still uses them.

import { lastingKeys, read, write } from "../storage.js";
import { fault } from "./entries.js";
/** @import {Game} from "./entries.js" */

/** The addresses that have been brought in, so that a game that is then removed or played on does not come back. */
const MOVED = "quartobase moved";

/** @param {(game: Game) => boolean} store Says whether the game is now stored. */
export function moveListedGames(store) {
  const moved = new Set(read("localStorage", MOVED)?.split("\n"));
  const count = moved.size;
  for (const key of lastingKeys().filter((key) => /^quartobase \/\S* (play|analyse) games$/.test(key))) {
    read("localStorage", key)
      ?.split("\n")
      .map(listedGame)
      .forEach((game) => moved.has(game.address) || fault(game) || (store(game) && moved.add(game.address)));
  }
  if (moved.size > count) write("localStorage", MOVED, [...moved].join("\n"));
}

/** The list does not say when it was played, nor who moved, so it counts towards no result. @param {string} line @param {number} index @returns {Game} */
function listedGame(line, index) {
  const [address, summary, status] = line.split("\t");
  const unknown = { time: -index, movers: [], isAided: false, result: "", blunders: null };
  return { kind: "game", id: address, address, summary, isOver: status === "over", ...unknown };
}
