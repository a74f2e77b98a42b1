// A play on the GPU answers its controls as one on the CPU does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inBrowser } from './harness.mjs';
import { CONTROLS } from './page/gpu-acts.mjs';
import { assertSameParticles } from './sides.mjs';

const FALL = { type: 'ApplyForce', magnitude: 5 };
const FOUNTAIN = {
  name: 'drops',
  emissionOverTime: 200,
  startLife: [0.4, 0.9],
  startSpeed: [1, 3],
  worldSpace: true,
  behaviors: [FALL],
};
const FAMILY = [
  {
    ...FOUNTAIN,
    startLife: [0.1, 0.3],
    behaviors: [FALL, { type: 'EmitSubParticleSystem', subParticleSystem: 'sparks', mode: 'death' }],
  },
  { name: 'sparks', looping: false, duration: 0.1, emissionOverTime: 20, startLife: [0.1, 0.2] },
  {
    ...FOUNTAIN,
    name: 'trails',
    emissionOverTime: 30,
    renderMode: 'trail',
    rendererEmitterSettings: { startLength: 8 },
  },
];

function steer(kit, [description, name]) {
  return kit.bothSides(description, { each: (side, frame) => kit.CONTROLS[name][frame]?.(side) });
}

inBrowser((run, _, version) => {
  const controls = Object.keys(CONTROLS).filter((name) => version === 'three' || /seek|rateScale|Order/.test(name));
  for (const name of controls) {
    test(name, async () => assertSameParticles(await run(steer, [FAMILY, name])));
  }

  test('a replay takes the buffers of an ended play, and begins afresh', async () => {
    const replay = (kit, description) =>
      kit.bothSides(description, {
        each(side, frame) {
          if (frame !== 15) return;
          const { effect, placements } = side.node;
          side.node.dispose();
          side.node = side.particles.play(effect, { seed: 4, on: placements[0].on });
        },
      });
    assertSameParticles(await run(replay, FAMILY));
  });

  if (version !== 'three') return;

  test('prewarm, a start delay and a timeline', async () => {
    const emitters = [
      { ...FOUNTAIN, prewarm: true, duration: 4 },
      { ...FOUNTAIN, startDelay: [0.1, 0.3] },
      { ...FOUNTAIN, timeline: [0.05, 0.4].map((startTime) => ({ startTime, duration: 0.2 })) },
    ];
    assertSameParticles(await run((kit, description) => kit.bothSides(description), emitters));
  });

  for (const hertz of [24, 144]) {
    test(`a moving play at ${hertz} frames a second`, async () => {
      const move = (kit, [description, rate]) =>
        kit.bothSides(description, {
          seconds: 1 / rate,
          frames: Math.round(rate * 0.6) + 1,
          each: ({ node }, frame) => node.position.set(Math.sin((frame * 9) / rate), frame / rate, 0),
        });
      assertSameParticles(await run(move, [FAMILY, hertz]));
    });
  }

  test('emit, with one value for all and with one for each', async () => {
    const emit = (kit, description) =>
      kit.bothSides(description, {
        frames: 30,
        each({ node }, frame) {
          const each = (width) => Float32Array.from({ length: 500 * width }, (_, index) => 0.203 + (index % 7) / 9);
          if (frame === 3) node.emitters[0].emit(20);
          if (frame === 5) node.emitters[0].emit(9, { position: [1, 2, 3], color: 0xff0000, life: 9 });
          if (frame === 9)
            node.emitters[0].emit(500, { velocity: each(3), size: each(3), color: each(4), life: each(1) });
        },
      });
    assertSameParticles(await run(emit, { ...FOUNTAIN, emissionOverTime: 0, startLife: 0.11 }), 200);
  });

  test('setEffect keeps the particles and their trails, in another space too', async () => {
    const edit = (kit, description) =>
      kit.bothSides(description, {
        each({ node }, frame) {
          node.position.x = frame / 20;
          if (frame !== 33) return;
          const changed = node.effect.derive((emitters) => {
            emitters.reverse().push({ name: 'new', emissionOverTime: 300 });
            emitters[0].rendererEmitterSettings.startLength = 12;
            emitters[1].behaviors.push({ type: 'Drag' }, { type: 'SizeOverLife', size: [1, 2] });
            emitters[1].worldSpace = false;
          });
          node.setEffect(changed);
        },
      });
    assertSameParticles(await run(edit, [FOUNTAIN, FAMILY[2]]));
  });

  test('rows keep the order of the CPU across chunks, as thousands die at once', async () => {
    const crowd = { emissionOverTime: 0, emissionBursts: [{ count: 30_000 }], startLife: 9, startSpeed: 4 };
    const emitter = { ...crowd, behaviors: [{ type: 'KillVolume', center: [1.5, 0, 0], size: [1, 9, 9] }] };
    assertSameParticles(await run((kit, description) => kit.bothSides(description, { frames: 12 }), emitter), 15_000);
  });

  for (const sortMode of ['oldestInFront', 'youngestInFront']) {
    test(`sortMode ${sortMode}`, async () => {
      const emitter = { ...FOUNTAIN, emissionOverTime: 9000, startLife: [0.3, 0.8], sortMode };
      assertSameParticles(await run((kit, description) => kit.bothSides(description), emitter), 4000);
    });
  }

  test('sort draws all particles back to front', async () => {
    const { depths, ids } = await run(async (kit) => {
      const stage = await kit.gpuStage({ sort: true });
      const burst = { emissionOverTime: 0, emissionBursts: [{ count: 70_000 }], material: { blending: 'normal' } };
      const node = stage.particles.play(new kit.Effect({ ...burst, shape: { type: 'sphere', radius: 8 } }), {
        on: 'gpu',
      });
      stage.lookFrom(3, 2, 4);
      stage.advance(2);
      const forward = stage.camera.getWorldDirection(new kit.THREE.Vector3());
      const { rows } = await kit.gpuRecords(stage, node, 0);
      const depthOf = (row) => new kit.THREE.Vector3().fromArray(row).sub(stage.camera.position).dot(forward);
      return { depths: rows.map(depthOf), ids: new Set(rows.map(String)).size };
    });
    assert.equal(ids, 70_000);
    assert.ok(depths[0] > 12 && depths.at(-1) < -2);
    // A key keeps 15 bits of a depth.
    const misplaced = depths.findIndex((depth, place) => depth > depths[place - 1] + Math.abs(depth) / 2 ** 14 + 1e-5);
    assert.equal(misplaced, -1);
  });
});
