import { EventSpan, Outcome } from './generated/emberwake.js';
import { heap } from './runtime.js';

/** In the order of the core's kinds. */
export const EVENT_TYPES = ['death', 'collision', 'arrival'] as const;

/** The events that particles have. */
export type ParticleEventType = (typeof EVENT_TYPES)[number];

export interface EventColumns {
  count: number;
  id: Uint32Array;
  position: Float32Array;
  velocity: Float32Array;
  normal: Float32Array;
}

/** Events of one kind and emitter. */
export interface EventGroup {
  instance: number;
  emitter: number;
  kind: number;
  columns: EventColumns;
}

/** Copies the core's log out of wasm memory. */
export function copyEvents(outcome: Float64Array): EventGroup[] {
  const log = new Float64Array(heap(), outcome[Outcome.spans_address], outcome[Outcome.spans_count] * EventSpan.LENGTH);
  return Array.from({ length: outcome[Outcome.spans_count] }, (_, index) => {
    const span = log.subarray(index * EventSpan.LENGTH);
    const count = span[EventSpan.count];
    const copy = (column: Outcome, width: number): ArrayBuffer => {
      const bytes = width * Float32Array.BYTES_PER_ELEMENT;
      const start = outcome[column] + span[EventSpan.first] * bytes;
      return heap().slice(start, start + count * bytes);
    };
    const columns = {
      count,
      id: new Uint32Array(copy(Outcome.id_address, 1)),
      position: new Float32Array(copy(Outcome.position_address, 3)),
      velocity: new Float32Array(copy(Outcome.velocity_address, 3)),
      normal: new Float32Array(copy(Outcome.normal_address, 3)),
    };
    return {
      instance: span[EventSpan.instance],
      emitter: span[EventSpan.emitter],
      kind: span[EventSpan.kind],
      columns,
    };
  });
}

/** One group for each kind and emitter: the latest, with the events of all. */
export function joinEvents<Group extends EventGroup>(groups: Group[]): Group[] {
  const alike = new Map<string, Group[]>();
  for (const group of groups) {
    const key = [group.instance, group.emitter, group.kind].join();
    if (!alike.has(key)) alike.set(key, []);
    alike.get(key)!.push(group);
  }
  return Array.from(alike.values(), (parts) =>
    parts.length === 1 ? parts[0] : { ...parts.at(-1)!, columns: joinColumns(parts.map(({ columns }) => columns)) },
  );
}

function joinColumns(parts: EventColumns[]): EventColumns {
  const count = parts.reduce((sum, part) => sum + part.count, 0);
  const vectors = (): Float32Array => new Float32Array(count * 3);
  const whole = { count, id: new Uint32Array(count), position: vectors(), velocity: vectors(), normal: vectors() };
  let filled = 0;
  for (const part of parts) {
    whole.id.set(part.id, filled);
    for (const name of ['position', 'velocity', 'normal'] as const) whole[name].set(part[name], filled * 3);
    filled += part.count;
  }
  return whole;
}
