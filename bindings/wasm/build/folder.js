// Writes the site into a folder that may hold an earlier version of it, and other files too.

import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  rmdirSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

import { sha256 } from "./files.js";

/** Lists what was written, as `sha256sum` would. Only a file that is still as it says is ever replaced or removed. */
const RECORD = ".quartobase-site";

/** @param {string} folder @param {import("./files.js").Files} files */
export function writeSite(folder, files) {
  const record = join(folder, RECORD);
  const earlier = existsSync(record) ? readFileSync(record, "utf8").split("\n").filter(Boolean) : [];
  const lines = [...files].map(([path, bytes]) => recordLine(path, bytes));
  const known = new Set([...earlier, ...lines]);
  const status = (/** @type {string} */ path) => lstatSync(join(folder, path), { throwIfNoEntry: false });
  const isOurs = (/** @type {string} */ path) =>
    status(path)?.isFile() && known.has(recordLine(path, readFileSync(join(folder, path))));

  const foreign = [...files.keys()].find((path) => status(path) && !isOurs(path));
  if (foreign) {
    throw new Error(`${join(folder, foreign)} is not a file that build-site wrote; move it, or choose another folder`);
  }
  // Both versions are on record until the end, so a run that is interrupted can be repeated.
  write(record, [...known, ""].join("\n"));
  writeFiles(folder, files);
  const stale = earlier.map((line) => line.replace(/^\S+ +/, "")).filter((path) => !files.has(path));
  for (const path of stale) if (!path.split("/").includes("..") && isOurs(path)) remove(folder, path);
  write(record, [...lines, ""].join("\n"));
}

/** @param {string} folder @param {import("./files.js").Files} files */
export function writeFiles(folder, files) {
  for (const [path, bytes] of files) write(join(folder, path), bytes);
}

/** @param {string} path @param {Buffer} bytes */
function recordLine(path, bytes) {
  return `${sha256(bytes)}  ${path}`;
}

/** A host that serves the folder meanwhile never sends half a file. @param {string} path @param {Buffer | string} bytes */
function write(path, bytes) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}${RECORD}`, bytes);
  renameSync(`${path}${RECORD}`, path);
}

/** With the folders that this leaves empty. @param {string} folder @param {string} path */
function remove(folder, path) {
  rmSync(join(folder, path));
  for (let up = dirname(path); up !== "." && readdirSync(join(folder, up)).length === 0; up = dirname(up)) {
    rmdirSync(join(folder, up));
  }
}
