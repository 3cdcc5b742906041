// ESLint's rules for the report's page. ESLint itself comes with the VS Code client.
import { createRequire } from "node:module";

const js = createRequire(new URL("../client-vscode/", import.meta.url))("@eslint/js");
const GLOBALS = `addEventListener document getComputedStyle getSelection location matchMedia navigator Plotly
  ResizeObserver scrollTo URLSearchParams`.split(/\s+/);

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: Object.fromEntries(GLOBALS.map((name) => [name, "readonly"])) },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      complexity: ["error", 15],
      // Users' text stays text.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
];
