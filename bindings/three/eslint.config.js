import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["src/**/*.ts"] })),
  { languageOptions: { globals: globals.browser } },
  { files: ["{bench,scripts,test}/*.js"], languageOptions: { globals: globals.node } },
];
