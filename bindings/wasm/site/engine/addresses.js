// Where the site's files are.

/** The top of the site. This file is in VERSION/engine/. */
export const SITE = new URL("../../", import.meta.url);

/** The page's policy takes a script's address only from this, in a browser that has Trusted Types. */
const policy = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("quartobase", { createScriptURL: String });

/** @param {URL} address One of the site's own scripts. @returns {string} */
export function trusted(address) {
  return policy?.createScriptURL(address.href) ?? address.href;
}

/** The name of a cache, which no copy of the site under another path shares. @param {string} contents */
export function cacheName(contents) {
  return `quartobase ${SITE} ${contents}`;
}
