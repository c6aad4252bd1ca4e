// The large tables, between visits. A browser has no caches over plain HTTP, and may refuse them or be full.

import { cacheName } from "./addresses.js";

/** @import {File} from "../package/files.js" */

/** Nothing, if it is missing or damaged. @param {File} file */
export async function keptTable({ url, integrity }) {
  const bytes = await (await caches.match(url, { cacheName: cacheName("tables") }))?.arrayBuffer();
  if (!bytes) return undefined;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return integrity === `sha256-${btoa(String.fromCharCode(...digest))}` ? bytes : undefined;
}

/** @param {File} file @param {ArrayBuffer} bytes */
export async function keepTable({ url }, bytes) {
  await (await caches.open(cacheName("tables"))).put(url, new Response(bytes));
}
