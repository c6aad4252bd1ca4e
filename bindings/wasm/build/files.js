// What the npm package and the static site are both made of.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {Map<string, Buffer>} Files By path. */
/** @typedef {{module: Buffer, notices: Buffer}} Built The module, and the licence notices of what is in it. */

const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
/** Tables up to this size are in the module. `build.rs` has the same figure. */
const BUILT_IN_BYTES = 1 << 20;

/** @param {Buffer} bytes @param {"hex" | "base64"} [encoding] */
export function sha256(bytes, encoding = "hex") {
  return createHash("sha256").update(bytes).digest(encoding);
}

/** A checksum as `fetch` takes it. @param {Buffer} bytes */
export function integrity(bytes) {
  return `sha256-${sha256(bytes, "base64")}`;
}

/** @param {string} path From the top of the repository. */
export function readFile(path) {
  return readFileSync(join(REPOSITORY, path));
}

/** @param {string} folder From the top of the repository. @returns {Files} */
export function readFolder(folder) {
  const top = join(REPOSITORY, folder);
  const paths = readdirSync(top, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll(sep, "/"));
  const wanted = paths.filter((path) => !/(^|\/)\./.test(path) && statSync(join(top, path)).isFile());
  return new Map(wanted.sort().map((path) => [path, readFile(`${folder}/${path}`)]));
}

/** @param {string} prefix @param {Files} files @returns {Files} */
export function under(prefix, files) {
  return new Map([...files].map(([path, bytes]) => [prefix + path, bytes]));
}

/** @param {Built} built @returns {Files} */
export function licences({ notices }) {
  return new Map([
    ["LICENSE", readFile("LICENSE")],
    ["THIRD-PARTY-NOTICES.txt", notices],
  ]);
}

/** Each is named after its contents, so a new version does not fetch it again. @returns {Files} */
export function largeTables() {
  const data = readFolder("data");
  const large = [...data].filter(([name, bytes]) => name.endsWith(".table") && bytes.length > BUILT_IN_BYTES);
  return new Map(
    large.map(([name, bytes]) => {
      const sum = sha256(bytes);
      if (!data.get("SHA256SUMS")?.includes(`${sum}  ${name}`)) throw new Error(`data/${name} fails its checksum`);
      return [`${name.replace(/[^-]*$/, sum.slice(0, 16))}.table`, bytes];
    }),
  );
}

/**
 * bindings/wasm/package, with the module and `files.js`.
 * @param {Built} built @param {Files} tables By their paths from that folder. @returns {Files}
 */
export function engineFiles({ module }, tables) {
  const fields = (/** @type {string} */ path, /** @type {Buffer} */ bytes) =>
    `url: new URL("${path}", import.meta.url), integrity: "${integrity(bytes)}"`;
  const rows = [...tables].map(([path, bytes]) => {
    const [, rules, depth] = /(\w+)-d(\d+)-/.exec(path) ?? [];
    return `  { rules: "${rules}", depth: ${Number(depth)}, ${fields(path, bytes)} },\n`;
  });
  const list = `export const MODULE = { ${fields("./assets/quartobase.wasm", module)} };\n`;
  return readFolder("bindings/wasm/package")
    .set("assets/quartobase.wasm", module)
    .set("files.js", Buffer.from(`${list}export const TABLES = [\n${rows.join("")}];\n`));
}
