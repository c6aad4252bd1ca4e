// The page's side of the service worker.

import { SITE, cacheName, trusted } from "./addresses.js";
import { RELEASE } from "./release.js";

// A new worker needs this version's files, so they stay in the cache for as long as the page holds this lock.
navigator.locks?.request(cacheName(RELEASE.version), { mode: "shared" }, () => new Promise(() => {})).catch(() => {});

/**
 * A browser has no service workers over plain HTTP, and may refuse them. The site then works only online.
 * @param {() => void} onOutdated Called if a reload would give another version than this page's.
 */
export function keepOffline(onOutdated) {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  workers.onmessage = ({ data: version }) => version === RELEASE.version || onOutdated();
  workers.register(trusted(new URL("service-worker.js", SITE))).catch(() => {});
}
