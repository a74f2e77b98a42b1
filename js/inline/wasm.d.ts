/** The wasm module as a data URL. scripts/build.mjs writes the script. */
export const WASM_URL: string;
