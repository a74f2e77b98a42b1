import type { Storage } from './device.js';
import type { Seat } from './play.js';
import { TILE } from './wgsl/columns.js';
import { Status, statusAt } from './wgsl/state.js';
import { WIDTHS } from './wgsl/text.js';

/** A copy of an emitter's particles. Vectors are in the space that its columns would have on the CPU. */
export interface GpuParticles {
  count: number;
  id: Uint32Array;
  /** 3 per particle. */
  position: Float32Array;
  /** 3 per particle. */
  velocity: Float32Array;
  /** In seconds. */
  age: Float32Array;
  /** In seconds. */
  life: Float32Array;
}

export async function readParticles({ family: { device, state, plan }, emitter }: Seat): Promise<GpuParticles> {
  const { layout, member, draft } = emitter.plan.program;
  const fetch = async (storage: Storage, words: number): Promise<Uint32Array<ArrayBuffer>> => {
    const mailbox = device.createMailbox(words * 4);
    const bytes = await device.read(storage, mailbox);
    mailbox.destroy();
    if (!bytes)
      throw new Error('the particles could not be read, since the GPU device was lost or has no memory for a copy');
    return new Uint32Array(bytes);
  };
  // Both copies are made before anything else can be submitted.
  const [status, rows] = await Promise.all([
    fetch(state, plan.statusWords),
    fetch(emitter.buffers.rows!, emitter.capacity * layout.width),
  ]);
  const count = status[statusAt(member) + Status.Count];
  const words = (name: string): Uint32Array<ArrayBuffer> => {
    const { offset, type } = layout.find(name)!;
    const width = WIDTHS[type];
    return new Uint32Array(count * width).map((_, place) => {
      const row = Math.floor(place / width);
      return rows[(row - (row % TILE)) * layout.width + (offset + (place % width)) * TILE + (row % TILE)];
    });
  };
  const numbers = (name: string): Float32Array => new Float32Array(words(name).buffer);
  const age = Float32Array.from(words('steps'), (steps) => steps * draft.step);
  return {
    count,
    id: words('id'),
    position: numbers('position'),
    velocity: numbers('velocity'),
    age,
    life: numbers('life'),
  };
}
