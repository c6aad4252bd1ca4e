// A static host that knows nothing of the site: no special headers, and not even WebAssembly's media type.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

import { sha256 } from "../../bindings/wasm/build/files.js";

/** tools/test-browser builds it. */
export const SITE = process.env.QUARTOBASE_SITE;

const MEDIA_TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/**
 * Serves each folder under its path; `url` is that of the first. `sent` lists the replies so far.
 * A test may set `alter(path, bytes)`, which gives the bytes to send, or nothing for a 404, and may take its time.
 */
export async function startStaticHost(folders = { "/games/quarto": SITE }, options = {}) {
  // As on GitHub Pages, a browser may keep any file for ten minutes.
  const { gzip, cors, caching = "max-age=600" } = options;
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, host.origin).pathname.replace(/\/$/, "/index.html");
    const top = Object.keys(folders).findLast((top) => path.startsWith(`${top}/`));
    const stored =
      top === undefined ? null : await readFile(join(folders[top], path.slice(top.length))).catch(() => null);
    const bytes = stored && (await host.alter(path, stored));
    if (!bytes) return response.writeHead(404).end();
    const headers = { etag: `"${sha256(bytes)}"`, "cache-control": caching };
    if (cors) headers["access-control-allow-origin"] = "*";
    if (request.headers["if-none-match"] === headers.etag) return response.writeHead(304, headers).end();
    const body = gzip ? gzipSync(bytes) : bytes;
    if (gzip) headers["content-encoding"] = "gzip";
    host.sent.push({ path, bytes: body.length });
    response.writeHead(200, { ...headers, "content-type": MEDIA_TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const host = {
    origin,
    url: origin + Object.keys(folders)[0],
    sent: [],
    alter: (path, bytes) => bytes,
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  return host;
}
