// Where the site's files are. This one is in VERSION/offline/.

/** The top of the site. */
export const SITE = new URL("../../", import.meta.url).href;

/** The folder of this version's code, which is named after its contents. */
export const VERSION = import.meta.url.slice(SITE.length).split("/")[0];

// In a browser that has Trusted Types, the page's policy starts a worker only from an address that this lets through.
/** @type {any} */ (globalThis).trustedTypes?.createPolicy("default", {
  createScriptURL: (/** @type {string} */ address) => (address.startsWith(SITE) ? address : null),
});

/** The name of a cache, which no copy of the site under another path shares. @param {string} contents */
export function cacheName(contents) {
  return `quartobase ${SITE} ${contents}`;
}
