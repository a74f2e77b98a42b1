/**
 * The core, with the wasm module inside the script: for single files, classic scripts and bundlers that copy no assets.
 * All but `init` is the very same as in `emberwake`, so it works with the other entries.
 * @module emberwake/inline
 */
import { load } from '../core/wasm-source.js';
import { WASM_URL } from './wasm.js';

export * from '../core/index.js';

/** Starts the wasm module that this entry holds. It fetches nothing. Call it any number of times. */
export function init(): Promise<void> {
  return load(WASM_URL);
}
