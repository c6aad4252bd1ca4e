// tools/build-site writes release.js, and puts the same at the top of the service worker.

/** A file by its path from the top of the site, with its checksum as `fetch` takes it. */
export type File = { path: string; integrity: string };

export type Release = {
  /** The folder of this version's code, which is named after its contents. */
  version: string;
  module: File;
  /** The tables that are not built in, by rules. */
  tables: Record<string, File[]>;
  /** All else that the site needs offline, but for index.html. */
  files: File[];
};

export const RELEASE: Release;
