// From a source to a running wasm module. The default source is left to `init`, so that a bundle can go without it.
import { instantiate, report_panics } from './generated/emberwake.js';
import { attach, isReady } from './runtime.js';

/** Where the wasm module comes from. */
export type WasmSource = string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module;

interface NodeProcess {
  getBuiltinModule(name: 'node:fs/promises'): { readFile(url: URL): Promise<Uint8Array> };
}

/** The smallest module that names the types `v128` and `externref`. */
const PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 0, 2, 123, 111];
const BASE64_URL = /^data:[^,]*;base64,/;

const underWay = new Map<WasmSource, Promise<void>>();
let starting: Promise<void> | undefined;

/** @internal Resolves when one of the loads that are under way succeeds, and rejects if none does. */
export function anyLoad(): Promise<void> {
  return isReady() ? Promise.resolve() : Promise.any(underWay.values());
}

/** @internal Different sources race, so that a bad or slow one holds up no other. */
export async function load(given: WasmSource): Promise<void> {
  if (isReady()) return;
  const source = given instanceof URL ? given.href : given;
  const own = underWay.get(source) ?? attempt(source).finally(() => underWay.delete(source));
  underWay.set(source, own);
  await anyLoad().catch(() => own);
}

async function attempt(source: WasmSource): Promise<void> {
  if (typeof WebAssembly !== 'object' || !WebAssembly.validate(new Uint8Array(PROBE))) {
    throw new Error('Emberwake needs WebAssembly SIMD; use Chrome 96, Firefox 93, Safari 16.4 or later.');
  }
  const isUrl = typeof source === 'string';
  try {
    const code = isUrl ? await download(source) : source;
    const module = code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code as BufferSource);
    // There is room for one instance, so each module gets its turn only if those before it have failed.
    await (starting = starting?.catch(() => start(module)) ?? start(module));
  } catch (cause) {
    throw loadError(isUrl ? source.replace(/^data:.*/s, 'a data URL') : 'the given source', cause);
  }
}

async function start(module: WebAssembly.Module): Promise<void> {
  const { memory } = await instantiate(module);
  report_panics();
  attach(memory);
}

/** @internal */
export function loadError(origin: string, cause: unknown): Error {
  // A browser may quote a whole data URL.
  const reason = String(cause instanceof Error ? cause.message : cause).slice(0, 300);
  const remedy = "Import init from 'emberwake/inline', or serve emberwake.wasm and pass its URL or bytes to init().";
  return new Error(`Emberwake could not load its wasm from ${origin}: ${reason}. ${remedy}`, { cause });
}

/** Bytes rather than a stream, so that the server's MIME type does not matter. */
async function download(url: string): Promise<ArrayBuffer | Uint8Array> {
  // Pages that must be one file often forbid `fetch`, even of a data URL.
  if (BASE64_URL.test(url)) return Uint8Array.from(atob(url.replace(BASE64_URL, '')), (byte) => byte.charCodeAt(0));
  const node = (globalThis as { process?: Partial<NodeProcess> }).process;
  if (node?.getBuiltinModule && url.startsWith('file:')) {
    return node.getBuiltinModule('node:fs/promises').readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const bytes = await response.arrayBuffer();
  if (new Uint8Array(bytes)[0] !== 0) throw new Error('the server sent a page or text, not wasm');
  return bytes;
}
