// For tools/test-other-browsers.

import config from "./playwright.config.js";

export default {
  ...config,
  testMatch: "other-browsers.js",
  workers: 1,
  projects: [{ name: "firefox" }, { name: "webkit" }],
};
