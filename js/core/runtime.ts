import { shared_address, take_error } from './generated/emberwake.js';

let memory: WebAssembly.Memory | undefined;
let sharedNumbers = new Float64Array(0);

export function attach(loaded: WebAssembly.Memory): void {
  memory = loaded;
}

export function isReady(): boolean {
  return memory !== undefined;
}

export function requireReady(what: string): void {
  if (!memory) throw new Error(`${what} needs the wasm module; call \`await init()\` first.`);
}

/** The numbers that cross the boundary beside a call's arguments. Any wasm call may detach it, so ask each time. */
export function shared(): Float64Array<ArrayBuffer> {
  if (sharedNumbers.length === 0) sharedNumbers = new Float64Array(memory!.buffer, shared_address(), 32);
  return sharedNumbers;
}

/** The wasm memory as it is now. */
export function heap(): ArrayBuffer {
  return shared().buffer;
}

/** Passes a call's result on, or throws the error that its -1 or `undefined` stands for. */
export function checked<T>(result: T | undefined): T {
  if (result === -1 || result === undefined) throw new Error(take_error());
  return result;
}

export function disposedError(noun: string): Error {
  return new Error(`this ${noun} was disposed; create a new one`);
}
