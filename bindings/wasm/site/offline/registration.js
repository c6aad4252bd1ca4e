// The page's side of the service worker.

import { SITE, VERSION, cacheName } from "./addresses.js";

// A new worker needs this version's files, so they stay in the cache for as long as the page holds this lock.
navigator.locks?.request(cacheName(VERSION), { mode: "shared" }, () => new Promise(() => {})).catch(() => {});

/** @param {(isThisVersion: boolean) => void} onKept Called once a whole version is stored, which a reload would give. */
export async function keepOffline(onKept) {
  navigator.serviceWorker.onmessage = ({ data: version }) => onKept(version === VERSION);
  // A new service worker speaks up by itself once it is active. One from an earlier visit has to be asked.
  const { active } = await navigator.serviceWorker.register(`${SITE}service-worker.js`);
  active?.postMessage(VERSION);
}
