// Keeps one whole version of the site for use offline. The page keeps the large tables itself.

/* global RELEASE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = worker.registration.scope;
const PAGE = `${SITE}index.html`;
/** As in offline/addresses.js. An address has no spaces, so no other copy's names start with this. */
const PREFIX = `quartobase ${SITE} `;
const [OWN, TABLES] = [PREFIX + RELEASE.version, `${PREFIX}tables`];

worker.addEventListener("install", (event) => event.waitUntil(store().then(() => worker.skipWaiting())));

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

// A page asks whether its version is ready to use offline. There is no answer unless it is.
worker.addEventListener("message", (event) => {
  if (event.data === RELEASE.version) event.waitUntil(restore().then(() => event.source?.postMessage(RELEASE.version)));
});

worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET") return;
  if (address === SITE || address === PAGE) {
    event.respondWith(kept(PAGE).then((page) => page ?? fetch(event.request)));
    event.waitUntil(tidy());
  } else if (address.startsWith(`${SITE}app-`) || RELEASE.files.some(({ path }) => SITE + path === address)) {
    event.respondWith(kept(address).then((file) => file ?? fetch(event.request)));
  }
});

/** A page that was open before this version came asks for the files of its own. @param {string} address */
async function kept(address) {
  const cacheName = address.startsWith(`${SITE}app-`) ? undefined : OWN;
  return caches.match(address, { cacheName, ignoreVary: true });
}

/** Stores all of this version or none of it, so an upload that is half done leaves the last version in use. */
async function store() {
  // Some hosts add to a page as they send it, so it has no checksum.
  const page = await fetch(PAGE, { cache: "no-cache" });
  const text = await page.text();
  if (!text.includes(RELEASE.version)) throw new Error("index.html is of another version");
  const cache = await caches.open(OWN);
  await cache.addAll(
    RELEASE.files.map(({ path, integrity }) => new Request(SITE + path, { integrity, cache: "no-cache" })),
  );
  // A copy, since a reply that was redirected cannot answer a link.
  await cache.put(PAGE, new Response(text, { headers: page.headers }));
}

/** Stores this version again if the browser has evicted any of it. */
async function restore() {
  const addresses = [PAGE, ...RELEASE.files.map(({ path }) => SITE + path)];
  const found = await Promise.all(addresses.map(kept));
  if (!found.every(Boolean)) await store();
}

async function takeOver() {
  await worker.clients.claim();
  for (const page of await worker.clients.matchAll()) page.postMessage(RELEASE.version);
}

/** Removes the versions that no open page uses and the tables that this one does not. */
async function tidy() {
  const names = await caches.keys();
  if (worker.registration.installing || worker.registration.waiting) return;
  for (const name of names.filter((name) => name.startsWith(PREFIX) && name !== OWN && name !== TABLES)) {
    await navigator.locks.request(name, { ifAvailable: true }, (lock) => lock && caches.delete(name));
  }
  const tables = await caches.open(TABLES);
  for (const table of await tables.keys()) {
    if (!RELEASE.tables.some((path) => SITE + path === table.url)) await tables.delete(table);
  }
}
