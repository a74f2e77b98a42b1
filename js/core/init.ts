import { instantiate, report_panics } from './generated/emberwake.js';
import { attach } from './runtime.js';

/** Where the wasm module comes from. */
export type WasmSource = string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module;

interface NodeProcess {
  getBuiltinModule(name: 'node:fs/promises'): { readFile(url: URL): Promise<Uint8Array> };
}

/** The smallest module that names the `v128` type. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

let loading: Promise<void> | undefined;

/**
 * Loads the wasm module. Call it any number of times; after a failure, the next call tries again.
 * @param source Defaults to the `emberwake.wasm` that ships in the package.
 */
export function init(source?: WasmSource): Promise<void> {
  loading ??= load(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(source: WasmSource = shippedUrl()): Promise<void> {
  if (typeof WebAssembly !== 'object' || !WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    throw new Error('Emberwake needs WebAssembly SIMD; use Chrome 91, Firefox 89, Safari 16.4 or later.');
  }
  const isUrl = typeof source === 'string' || source instanceof URL;
  try {
    const code = isUrl ? await download(source) : source;
    const module = code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code as BufferSource);
    const { memory } = await instantiate(module);
    report_panics();
    attach(memory);
  } catch (cause) {
    const origin = isUrl ? String(source) : 'the given source';
    const reason = cause instanceof Error ? cause.message : String(cause);
    const remedy = "Serve the package's emberwake.wasm there, or pass its URL or bytes to init().";
    throw new Error(`Emberwake could not load its wasm from ${origin}: ${reason}. ${remedy}`, { cause });
  }
}

function shippedUrl(): string {
  // Bundlers recognise this exact expression and copy the file. Vite before 8 moves the script without it.
  const { href } = new URL('./emberwake.wasm', import.meta.url);
  return href.replace('/node_modules/.vite/deps/', '/node_modules/emberwake/dist/core/');
}

/** Bytes rather than a stream, so that the server's MIME type does not matter. */
async function download(url: string | URL): Promise<ArrayBuffer | Uint8Array> {
  const node = (globalThis as { process?: Partial<NodeProcess> }).process;
  if (node?.getBuiltinModule && String(url).startsWith('file:')) {
    return node.getBuiltinModule('node:fs/promises').readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const bytes = await response.arrayBuffer();
  if (new Uint8Array(bytes)[0] !== 0) throw new Error('the server sent a page or text, not wasm');
  return bytes;
}
