// A service worker cannot import a module in every browser, so tools/build-site defines this at its top.
// Paths are from the top of the site.
declare const RELEASE: {
  /** The folder of this version's code, which is named after its contents. */
  version: string;
  /** All that the site needs offline, but for index.html, with checksums as `fetch` takes them. */
  files: { path: string; integrity: string }[];
  /** The large tables, which the page keeps. */
  tables: string[];
};
