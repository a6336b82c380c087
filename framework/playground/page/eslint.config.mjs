import shared from "../../views/page/eslint.config.mjs";

export default [
  { ignores: ["bundled"] },
  ...shared,
  { files: ["script/*.js"], languageOptions: { sourceType: "module" } },
  // The colours are those of the report page's style.
  { files: ["*.css"], rules: { "css/no-invalid-properties": ["error", { allowUnknownVariables: true }] } },
];
