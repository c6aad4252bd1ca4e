// The record as a file.

import { Refused } from "../api.js";
import { fault } from "./entries.js";
/** @import {Book} from "./book.js" */
/** @import {Entry} from "./entries.js" */

const FORMAT = "quartobase record";
const VERSION = 1;
/** Several times what a browser will store. */
const MOST_MEGABYTES = 20;

/** Offers it as a download, with an entry a line. @param {Book} book */
export function saveFile(book) {
  const lines = book.entries().map((entry) => JSON.stringify(entry));
  const text = `{"format": "${FORMAT}", "version": ${VERSION}, "entries": [\n${lines.join(",\n")}\n]}\n`;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  // Sweden writes a date as 2030-01-31, which sorts.
  link.download = `quartobase-record-${new Date().toLocaleDateString("sv")}.json`;
  link.click();
}

/** All of a file's entries, or a refusal. @param {File} file @returns {Promise<Entry[]>} */
export async function readFile(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Refused(`it is over ${MOST_MEGABYTES} MB, which no record is`);
  let contents;
  try {
    contents = JSON.parse(await file.text());
  } catch {
    throw new Refused("it is not whole JSON in UTF-8, as Save to a file writes it");
  }
  if (contents?.format !== FORMAT || !Array.isArray(contents.entries))
    throw new Refused("it is not a Quartobase record");
  if (contents.version > VERSION) throw new Refused("it is from a later version of Quartobase");
  if (contents.version !== VERSION) throw new Refused("it has a bad “version”");
  const bad = contents.entries.findIndex(fault);
  if (bad >= 0) throw new Refused(`its entry ${bad + 1} has a bad “${fault(contents.entries[bad])}”`);
  return contents.entries;
}
