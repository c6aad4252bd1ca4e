// The build writes files.js, with each address in the form that bundlers follow.

/** `integrity` is the checksum, as `fetch` takes it. */
export type File = { url: URL; integrity: string };

export const MODULE: File;

/** The tables that are not built into the module. */
export const TABLES: (File & { rules: string; depth: number })[];
