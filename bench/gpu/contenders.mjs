// The fountain in each engine. A contender has an `object` to draw, `update()`, and `count()`, its live particles.
import { createParticleSystem } from '@newkrok/three-particles';
import { enableWebGPU } from '@newkrok/three-particles/webgpu';
import { EmitterShape, VFXParticleSystem } from 'core-vfx';
import { Effect, init } from 'emberwake';
import { GpuSimulation } from 'emberwake/compute';
import { ParticleRenderer } from 'emberwake/webgpu';
import { STEP, fountain } from '../scenes.mjs';
import { fountainSettings } from '../three-particles.mjs';

const [SHORTEST_LIFE, LONGEST_LIFE] = [1.5, 2.5];

async function emberwake(on, { renderer, camera, live }) {
  await init();
  const settings = on === 'gpu' ? { gpu: new GpuSimulation(renderer) } : { maxParticles: Math.round(live * 1.05) };
  const particles = new ParticleRenderer({ seed: 1, ...settings });
  particles.play(new Effect(fountain(live)), { on });
  return { object: particles, update: () => particles.update(STEP, camera), count: () => particles.world.count };
}

/** The items of a buffer on the GPU whose last number is positive. */
async function countPositive(renderer, attribute) {
  const numbers = new Float32Array(await renderer.getArrayBufferAsync(attribute));
  let count = 0;
  for (let at = attribute.itemSize - 1; at < numbers.length; at += attribute.itemSize) if (numbers[at] > 0) count++;
  return count;
}

function threeParticles({ renderer, live }) {
  enableWebGPU();
  let now = 0;
  // Points are one pixel wide under WebGPU, so it draws quads as the others do.
  const settings = { ...fountainSettings(live), simulationBackend: 'GPU', renderer: { rendererType: 'INSTANCED' } };
  const system = createParticleSystem(settings, 1);
  if (!system.computeNode) throw new Error('it has fallen back to the CPU');
  return {
    object: system.instance,
    update() {
      now += STEP * 1000;
      system.update({ now, delta: STEP, elapsed: now / 1000 });
      renderer.compute(system.computeNode);
    },
    // A dead particle has no opacity.
    count: () => countPositive(renderer, system.instance.geometry.attributes.instanceColor),
  };
}

async function coreVfx({ renderer, live }) {
  // It draws the reciprocal of a life evenly.
  const meanLife = Math.log(LONGEST_LIFE / SHORTEST_LIFE) / (1 / SHORTEST_LIFE - 1 / LONGEST_LIFE);
  const emitCount = Math.round((live / meanLife) * STEP);
  const system = new VFXParticleSystem(renderer, {
    // Its rows are a ring, so each must last for the longest life.
    maxParticles: Math.ceil((emitCount * LONGEST_LIFE) / STEP),
    emitCount,
    emitterShape: EmitterShape.SPHERE,
    startPositionAsDirection: true,
    lifetime: [SHORTEST_LIFE, LONGEST_LIFE],
    speed: [1, 5],
    size: [0.1, 1.1],
    gravity: [0, -9.8, 0],
    colorStart: ['#ff0000', '#ffff00'],
    colorEnd: ['#330000'],
    rotationSpeed: [-1, 1],
  });
  if (system.isWebGL) throw new Error('it has fallen back to the CPU');
  await system.init();
  return {
    object: system.renderObject,
    update() {
      system.autoEmit(STEP);
      void system.update(STEP);
    },
    count: () => countPositive(renderer, system.storage.lifetimes.value),
  };
}

export const CONTENDERS = {
  gpu: { title: 'Emberwake, GPU', make: (stage) => emberwake('gpu', stage) },
  cpu: { title: 'Emberwake, CPU', make: (stage) => emberwake('cpu', stage) },
  threeParticles: { title: '@newkrok/three-particles', make: threeParticles },
  coreVfx: { title: 'core-vfx', make: coreVfx },
};
