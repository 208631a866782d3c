// ESLint's recommended rules, from the packages that contrib/install-deps puts in build/node.
import { createRequire } from "node:module";

const require = createRequire(new URL("build/node/", import.meta.url));
const globals = require("globals");

// A .mjs file runs in Node.js, and a .js file in a browser.
export default [
    require("@eslint/js").configs.recommended,
    { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
    { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
];
