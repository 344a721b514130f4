import js from "@eslint/js";
import globals from "globals";

// Each of these parses text as HTML, and a seed or a recording may hold any text.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Build elements with el(), so that users' text stays text.",
}));

export default [
  { ignores: ["build/", "clients/js/types/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["tests/**", "docs/**", ".ci/*.js", "tools/**", "*.js"], languageOptions: { globals: globals.node } },
  { files: ["clients/js/**", "clients/engine/**"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["clients/js/src/device/indexed_storage.js", "docs/examples/phaser/**", "tools/jewels_assets/pictures.js"], languageOptions: { globals: globals.browser } },
  { files: ["clients/web/service_worker.js"], languageOptions: { globals: globals.serviceworker } },
  {
    files: ["clients/web/**", "tests/clients/**", "tests/bench/**"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...markup] },
  },
];
