// tools/lint-web runs this from the top of the repository, where the paths below start.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" } },
  { files: ["src/page/**", "bindings/wasm/{package,site}/**"], languageOptions: { globals: globals.browser } },
  { files: ["bindings/wasm/build/**", "bindings/wasm/package/node*.js"], languageOptions: { globals: globals.node } },
  { files: ["tests/browser/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
