import { EventSpan, Outcome } from './generated/emberwake.js';
import { heap } from './runtime.js';

/** In the order of the core's kinds. */
export const EVENT_TYPES = ['death', 'collision'] as const;

/** The events that particles have. */
export type ParticleEventType = (typeof EVENT_TYPES)[number];

export interface EventColumns {
  count: number;
  id: Uint32Array;
  position: Float32Array;
  velocity: Float32Array;
  normal: Float32Array;
}

/** The events of one kind and emitter. */
interface EventGroup {
  instance: number;
  emitter: number;
  kind: number;
  columns: EventColumns;
}

/** Copies the core's log out of wasm memory, joining the steps of one update. */
export function collectEvents(outcome: Float64Array): EventGroup[] {
  const log = new Float64Array(heap(), outcome[Outcome.spans_address], outcome[Outcome.spans_count] * EventSpan.LENGTH);
  const groups = new Map<string, Float64Array[]>();
  for (let start = 0; start < log.length; start += EventSpan.LENGTH) {
    const span = log.subarray(start, start + EventSpan.LENGTH);
    const key = [span[EventSpan.instance], span[EventSpan.emitter], span[EventSpan.kind]].join();
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(span);
  }
  return Array.from(groups.values(), (spans) => {
    const [first] = spans;
    return {
      instance: first[EventSpan.instance],
      emitter: first[EventSpan.emitter],
      kind: first[EventSpan.kind],
      columns: copyColumns(outcome, spans),
    };
  });
}

function copyColumns(outcome: Float64Array, spans: Float64Array[]): EventColumns {
  const count = spans.reduce((sum, span) => sum + span[EventSpan.count], 0);
  const copy = (column: Outcome, width: number): Uint32Array => {
    const words = new Uint32Array(count * width);
    let filled = 0;
    for (const span of spans) {
      const address = outcome[column] + span[EventSpan.first] * width * words.BYTES_PER_ELEMENT;
      const part = new Uint32Array(heap(), address, span[EventSpan.count] * width);
      words.set(part, filled);
      filled += part.length;
    }
    return words;
  };
  const vectors = (column: Outcome): Float32Array => new Float32Array(copy(column, 3).buffer);
  return {
    count,
    id: copy(Outcome.id_address, 1),
    position: vectors(Outcome.position_address),
    velocity: vectors(Outcome.velocity_address),
    normal: vectors(Outcome.normal_address),
  };
}
