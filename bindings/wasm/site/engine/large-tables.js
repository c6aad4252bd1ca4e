// The tables of one set of rules that are too large to wait for. They arrive behind the first move, and are then kept.

import { SITE, cacheName } from "./addresses.js";
import { Download } from "./download.js";

/** @typedef {import("./release.js").File} File */

/** The pause after a failed download. It doubles each time, so that a damaged file is not fetched for every move. */
const FIRST_PAUSE_MS = 1000;

export class LargeTables {
  /** @type {ArrayBuffer[] | undefined} */
  contents;
  news = "";
  #announce = () => {};
  /** Resolves once there are `contents`, which may be never. @type {Promise<void>} */
  arrival = new Promise((resolve) => (this.#announce = resolve));
  #files;
  #onNews;
  #nextTry = 0;
  #pause = FIRST_PAUSE_MS;

  /** @param {File[]} files @param {() => void} onNews */
  constructor(files, onNews) {
    this.#files = files.map((file) => ({ file, download: new Download(file) }));
    this.#onNews = onNews;
  }

  /** Does nothing if they are here, are on their way, or have only just failed. */
  async fetch() {
    if (performance.now() < this.#nextTry) return;
    this.#nextTry = Infinity;
    try {
      this.contents = await Promise.all(this.#files.map(({ file, download }) => this.#load(file, download)));
      this.#announce();
      this.#tell("");
    } catch {
      this.#nextTry = performance.now() + this.#pause;
      this.#pause *= 2;
      this.#tell("No tables: slower, but still exact");
    }
  }

  /**
   * A browser has no caches over plain HTTP, and may refuse them or be full. The tables are then fetched on each visit.
   * @param {File} file @param {Download} download
   */
  async #load(file, download) {
    const cache = await globalThis.caches?.open(cacheName("tables")).catch(() => undefined);
    const kept = cache && (await readIntact(cache, file).catch(() => undefined));
    if (kept) return kept;
    if (!this.news) this.#tell("Loading the opening tables…");
    const bytes = await download.get();
    await cache?.put(new URL(file.path, SITE), new Response(bytes)).catch(() => {});
    return bytes;
  }

  /** @param {string} news */
  #tell(news) {
    this.news = news;
    this.#onNews();
  }
}

/** @param {Cache} cache @param {File} file */
async function readIntact(cache, { path, integrity }) {
  const bytes = await (await cache.match(new URL(path, SITE)))?.arrayBuffer();
  if (!bytes) return undefined;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return integrity === `sha256-${btoa(String.fromCharCode(...digest))}` ? bytes : undefined;
}
