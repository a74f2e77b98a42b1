import { type WasmSource, anyLoad, load, loadError } from './wasm-source.js';

/**
 * Loads the wasm module. Call it any number of times: the first source that loads is used, and after a failure the next
 * call tries again.
 * @param source Defaults to what another call is loading, or else to the `emberwake.wasm` that ships in the package.
 */
export async function init(source?: WasmSource): Promise<void> {
  if (source !== undefined) return load(source);
  try {
    await anyLoad().catch(() => load(shippedUrl()));
  } catch (error) {
    // A loader may have asked just before the program named its own source.
    await anyLoad().catch(() => Promise.reject(error));
  }
}

function shippedUrl(): string {
  try {
    // Bundlers recognise this exact expression and copy the file. The path leads to the file beside this one. It is also
    // an export of the package, which is how Vite 7's dev server finds the file after it has moved this script.
    return new URL('emberwake/../emberwake.wasm', import.meta.url).href;
  } catch (cause) {
    throw loadError('beside this script, which has no URL', cause);
  }
}
