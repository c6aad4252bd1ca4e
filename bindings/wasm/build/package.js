// The files of the npm package.

import { engineFiles, largeTables, licences, readFile, readFolder, under } from "./files.js";

/** @param {import("./files.js").Built} built @returns {import("./files.js").Files} */
export function packageFiles(built) {
  const tables = largeTables();
  const files = engineFiles(built, under("./assets/", tables));
  files.delete("files.d.ts");
  const { name, ...fields } = JSON.parse(String(files.get("package.json")));
  const version = /^version = "(.*)"/m.exec(String(readFile("Cargo.toml")))?.[1];
  const manual = String(readFile("docs/javascript.md")).replace(/\]\((?=\w+\.md)/g, "](docs/");
  return new Map([
    ...files,
    ...under("assets/", tables),
    ...under("docs/", readFolder("docs")),
    ...licences(built),
    ["README.md", Buffer.from(manual)],
    ["package.json", Buffer.from(`${JSON.stringify({ name, version, ...fields }, null, 2)}\n`)],
  ]);
}
