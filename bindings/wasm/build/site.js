// The files of the static site, made from the page and the npm package's engine.

import { engineFiles, integrity, largeTables, licences, readFolder, sha256, under } from "./files.js";

/** @import {Built, Files} from "./files.js" */

/** It is the page's, and the page runs no WebAssembly: only its workers do. */
const POLICY =
  "default-src 'none'; script-src 'self'; worker-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
  "manifest-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; trusted-types default";

/** Types, and what the package has above the dispatcher or for Node.js. */
const UNUSED = /\.d\.ts$|^package\/(package\.json|(browser|engine|node|node-worker)\.js)$/;

/**
 * All code goes in a folder that is named after its contents, so no cache can ever mix the files of two versions.
 * @param {Built} built @param {Files} [page]
 * @returns {Files} In the order in which to write them, so that nothing is named before it is there.
 */
export function siteFiles(built, page = readFolder("src/page")) {
  const tables = under("tables/", largeTables());
  const engine = under("package/", engineFiles(built, under("../../", tables)));
  const all = [...page, ...readFolder("bindings/wasm/site"), ...engine];
  const sources = new Map(all.filter(([path]) => !UNUSED.test(path)));
  const version = `app-${sha256(Buffer.from(POLICY + JSON.stringify(listed(sources)))).slice(0, 16)}`;
  const [index, serviceWorker] = ["index.html", "service-worker.js"].map((name) => String(sources.get(name)));
  ["index.html", "service-worker.js"].forEach((name) => sources.delete(name));

  /** Code names other code from its own address, and pictures from the page's. @param {string} path */
  const place = (path) => (/\.(js|css|wasm)$/.test(path) ? `${version}/${path}` : path.replace(/^root\//, ""));
  const files = new Map([...sources].map(([path, bytes]) => [place(path), bytes]));
  const release = JSON.stringify({ version, files: listed(files), tables: [...tables.keys()] });
  return new Map([
    // In a folder, since the top may have a LICENSE of the user's own.
    ...under("licences/", licences(built)),
    ...tables,
    ...files,
    ["index.html", Buffer.from(indexPage(index, place))],
    ["service-worker.js", Buffer.from(`const RELEASE = ${release};\n\n${serviceWorker}`)],
  ]);
}

/** @param {Files} files */
function listed(files) {
  return [...files].map(([path, bytes]) => ({ path, integrity: integrity(bytes) }));
}

/** @param {string} html @param {(path: string) => string} place */
function indexPage(html, place) {
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
    `<meta name="referrer" content="same-origin" />`,
    `<link rel="manifest" href="manifest.json" />`,
    `<link rel="apple-touch-icon" href="icon-192.png" />`,
  ];
  return html
    .replace(/(?<=\b(?:href|src)=")[^"]+/g, place)
    .replace(/<meta charset.*/, (charset) => [charset, ...head].join("\n    "));
}
