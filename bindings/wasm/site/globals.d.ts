// A service worker cannot import a module in every browser, so tools/build-site defines this at its top.
declare const RELEASE: import("./engine/release.js").Release;
