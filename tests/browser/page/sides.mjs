// Plays one effect on the CPU and on the GPU, and compares the two particle by particle.
import * as THREE from 'three';
import { Effect } from 'emberwake';
import { stage } from './stage.mjs';

/** A WebGPU stage whose particles have a `GpuSimulation`, which it gives as `gpu`. */
export async function gpuStage({ threshold, ...settings } = {}) {
  const { GpuSimulation } = await import('emberwake/compute');
  let gpu;
  const made = await stage('webgpu', {
    ...settings,
    gpu: (renderer) => (gpu = new GpuSimulation(renderer, { threshold })),
  });
  return Object.assign(made, { gpu });
}

/** Resolves once the GPU's counts for the latest update have arrived. */
export async function counted({ renderer, particles, camera }) {
  for (let round = 0; round < 2; round++) {
    await renderer.backend.device.queue.onSubmittedWorkDone();
    await new Promise((resolve) => setTimeout(resolve, 5));
    particles.update(0, camera);
  }
}

/** The records that the latest frame has written for an emitter on the GPU, without the segments that trails lack. */
export async function gpuRecords({ renderer }, node, index) {
  const { family, emitter, batch } = node.instance.remote.flushed(index);
  const { layout } = batch.source;
  if (!emitter.isBusy) return { layout, rows: [] };
  const read = async (buffer) => {
    const mailbox = family.device.createMailbox(buffer.size);
    return family.device.read({ buffer }, mailbox).finally(() => mailbox.destroy());
  };
  const { data } = batch.mesh.geometry.attributes[Object.keys(layout.attributes)[0]];
  const [, count] = new Uint32Array(await read(emitter.buffers.indirect.buffer));
  const rows = rowsOf(new Float32Array(await read(renderer.backend.get(data).buffer)), count, layout);
  const place = layout.attributes.trailAfter?.offset + 3;
  return { layout, rows: place ? rows.filter((row) => (row[place] % 4096) + 1 < Math.floor(row[place] / 4096)) : rows };
}

function rowsOf(numbers, count, { stride }) {
  return Array.from({ length: count }, (_, row) => numbers.subarray(row * stride, (row + 1) * stride));
}

function cpuRecords({ particles, camera }, node, index, progress) {
  const list = particles.world.createDrawList();
  const batch = list.addBatch(node.effect.looks[index], { progress });
  list.route(node.instance, index, batch);
  if (particles.sort) list.setView({ sortAlong: camera.getWorldDirection(new THREE.Vector3()) });
  list.fill();
  const rows = rowsOf(batch.records.slice(), batch.count, batch.layout);
  list.dispose();
  return rows;
}

/** The largest difference between two values of an attribute, relative to the larger or to 1. */
function gap(name, ours, theirs) {
  // A quaternion and its negative are one turn.
  const signs = name === 'particleQuaternion' ? [1, -1] : [1];
  const size = Math.max(1, ...theirs.map(Math.abs));
  return Math.min(
    ...signs.map((sign) => Math.max(...theirs.map((part, lane) => Math.abs(part - sign * ours[lane]) / size))),
  );
}

async function compareEmitter(sides, index, tolerance) {
  const { cpu, gpu } = sides;
  const { layout, rows } = await gpuRecords(gpu, gpu.node, index);
  const expected = cpuRecords(cpu, cpu.node, index, 'particleAge' in layout.attributes);
  const { store } = cpu.node.emitters[index];
  const { id } = await gpu.gpu.read(gpu.node.emitters[index]);
  const result = { records: expected.length, gpuRecords: rows.length, differing: 0, worst: 0 };
  result.hasSameIds = id.join() === store.id.subarray(0, store.count).join();
  expected.slice(0, rows.length).forEach((theirs, row) => {
    let differs = false;
    for (const [name, { offset, size }] of Object.entries(layout.attributes)) {
      const [ours, its] = [rows[row], theirs].map((record) => Array.from(record.subarray(offset, offset + size)));
      const difference = gap(name, ours, its);
      if (!(difference <= result.worst))
        Object.assign(result, { worst: difference, where: `${name} of record ${row}: ${ours} for ${its}` });
      differs ||= !(difference <= tolerance);
    }
    result.differing += Number(differs);
  });
  return result;
}

/**
 * Plays a description on either side for so many `frames` of `seconds`. `setUp(side)` and `each(side, frame)` are called
 * for both alike, where a side is a stage with its `node`. Returns how each emitter's records compare at the end.
 */
export async function bothSides(description, settings = {}) {
  const { frames = 40, seconds = 1 / 60, setUp, each, options, tolerance = 1e-3, ...rest } = settings;
  const effect = description instanceof Effect ? description : new Effect(description);
  const sides = {};
  for (const on of ['cpu', 'gpu']) {
    const side = (sides[on] = await gpuStage(rest));
    side.node = side.particles.play(effect, { seed: 7, autoDispose: false, on, ...options });
    setUp?.(side);
    for (let frame = 0; frame < frames; frame++) {
      each?.(side, frame);
      side.particles.update(seconds, side.camera);
    }
  }
  const results = [];
  for (const index of sides.cpu.node.emitters.keys()) results.push(await compareEmitter(sides, index, tolerance));
  for (const { particles } of Object.values(sides)) particles.dispose();
  return results;
}

export function messageOf(call) {
  try {
    call();
    return 'no error';
  } catch ({ message }) {
    return message;
  }
}
