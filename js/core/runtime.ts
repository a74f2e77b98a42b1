import { SharedBuffer, shared_address, take_error } from './generated/emberwake.js';

let memory: WebAssembly.Memory | undefined;
let sharedNumbers = new Float64Array(0);

export function attach(loaded: WebAssembly.Memory): void {
  memory = loaded;
}

/** True once `init()` has loaded the wasm module. */
export function isReady(): boolean {
  return memory !== undefined;
}

export function requireReady(what: string): void {
  if (!memory) throw new Error(`${what} needs the wasm module; call \`await init()\` first.`);
}

/** The numbers that cross the boundary beside a call's arguments. Any wasm call may detach it, so ask each time. */
export function shared(): Float64Array<ArrayBuffer> {
  if (sharedNumbers.length === 0)
    sharedNumbers = new Float64Array(memory!.buffer, shared_address(), SharedBuffer.LENGTH);
  return sharedNumbers;
}

export function share(numbers: ArrayLike<number>, offset = 0): void {
  const buffer = shared();
  for (let index = 0; index < numbers.length; index++) buffer[offset + index] = numbers[index];
}

/** The wasm memory as it is now. */
export function heap(): ArrayBuffer {
  return shared().buffer;
}

/** Passes a call's result on, or throws the error that its `false` or `undefined` stands for. */
export function checked<T>(result: T | false | undefined): T {
  if (result === false || result === undefined) throw new Error(take_error());
  return result;
}

export function disposedError(noun: string): Error {
  return new Error(`this ${noun} was disposed; create a new one`);
}
