// Reads generators in JavaScript. Before three.quarks 0.13 they had no `startGen` and took no memory, and games still
// have such classes.
import type { Vector4 } from 'three';
import type { Vector3 } from './math.js';
import type { GeneratorMemory, Untyped } from './types.js';

export function start(generator: Untyped, memory: GeneratorMemory): void {
  generator.startGen?.(memory);
}

export function valueAt(generator: Untyped, memory: GeneratorMemory, t = 0): number {
  if (typeof generator === 'number') return generator;
  return generator.startGen ? generator.genValue(memory, t) : generator.genValue(t);
}

export function colorAt(generator: Untyped, memory: GeneratorMemory, target: Vector4, t: number): Vector4 {
  if (generator.startGen) generator.genColor(memory, target, t);
  else generator.genColor(target, t);
  return target;
}

export function sizeAt(generator: Untyped, memory: GeneratorMemory, target: Vector3, t: number): Vector3 {
  if (generator.type !== 'vec3function') return target.setScalar(valueAt(generator, memory, t));
  generator.genValue(memory, target, t);
  return target;
}
