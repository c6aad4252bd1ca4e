import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));
  // With neither, Playwright looks for a browser of its own.
  return process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
}

/** Names that a browser does not trust as it does localhost, for this machine. */
const LOCAL_NAMES = ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"];

export default defineConfig({
  outputDir: "../../target/browser-tests",
  reporter: "list",
  forbidOnly: true,
  workers: 2,
  fullyParallel: true,
  // The hosts share the page, so a test runs against `serve` unless a tag says otherwise.
  projects: [
    { name: "site", grep: /@site|@both/ },
    { name: "serve", grepInvert: /@site|@package/ },
    { name: "package", testMatch: "package-*.spec.js" },
  ],
  // Only a failure waits this long, and a busy machine must not cause one.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 1280, height: 840 },
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic", ...LOCAL_NAMES] },
  },
});
