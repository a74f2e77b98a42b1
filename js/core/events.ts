import type { Emitter } from './emitter.js';
import { heap } from './runtime.js';

export const EVENT_TYPES = ['death', 'collision'] as const;

/** The events that particles have. */
export type ParticleEventType = (typeof EVENT_TYPES)[number];

/** One emitter's deaths or collisions of one update. The arrays are yours to keep; vectors are in world space. */
export interface ParticleEvents {
  emitter: Emitter;
  count: number;
  /** 1 per event: the particle's id. */
  id: Uint32Array;
  /** 3 per event. */
  position: Float32Array;
  /** 3 per event; for a collision, the velocity before the bounce. */
  velocity: Float32Array;
  /** 3 per event: the surface's normal, or zeros for a death. */
  normal: Float32Array;
}

/** Receives one update's events. */
export type ParticleListener = (events: ParticleEvents) => void;

/** Numbers per span of the core's log: instance, emitter, kind, first, count. */
const SPAN = 5;

/**
 * Copies the core's log out of wasm memory, joining the steps of one update.
 * `outcome` holds the address and count of the spans, then the address of each of the four columns.
 */
export function collectEvents(
  outcome: Float64Array,
  findEmitter: (instance: number, index: number) => Emitter | undefined,
): [kind: number, events: ParticleEvents][] {
  const [address, count, ...columns] = outcome;
  const spans = new Float64Array(heap(), address, count * SPAN);
  const groups = new Map<string, Float64Array[]>();
  for (let start = 0; start < spans.length; start += SPAN) {
    const key = spans.subarray(start, start + 3).join();
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(spans.subarray(start, start + SPAN));
  }
  return [...groups.values()].flatMap((group) => {
    const [instance, index, kind] = group[0];
    const emitter = findEmitter(instance, index);
    const total = group.reduce((sum, span) => sum + span[4], 0);
    const [id, ...vectors] = columns.map((column, place) => {
      const width = place === 0 ? 1 : 3;
      const words = new Uint32Array(total * width);
      let filled = 0;
      for (const [, , , first, length] of group) {
        words.set(new Uint32Array(heap(), column + first * width * 4, length * width), filled);
        filled += length * width;
      }
      return words;
    });
    const [position, velocity, normal] = vectors.map((words) => new Float32Array(words.buffer));
    return emitter
      ? [[kind, { emitter, count: total, id, position, velocity, normal }] as [number, ParticleEvents]]
      : [];
  });
}
