// Which plays go on the GPU, what they refuse, how they end, and what they leave behind.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAlike, inBrowser } from './harness.mjs';
import { FAULTS, LOOKS } from './page/gpu-acts.mjs';

const SMALL = { name: 'small', emissionOverTime: 60, startLife: 1 };
const LARGE = { name: 'large', emissionOverTime: 600, startLife: 1 };
const link = (mode, subParticleSystem) => ({ type: 'EmitSubParticleSystem', mode, subParticleSystem });

const REFUSED = [
  [
    { name: 'a', renderMode: 'beam' },
    /^on is "gpu"; emitter "a" cannot run on the GPU, since it has renderMode "beam"/,
  ],
  [{ renderMode: 'trail', rendererEmitterSettings: { lifetime: 1 } }, /emitter 0 .* settings besides startLength/],
  [{ renderMode: 'trail', behaviors: [{ type: 'ColorOverLength' }] }, /the behaviour ColorOverLength/],
  [{ light: {} }, /a light/],
  [[{ behaviors: [link('birth', 'b')] }, { name: 'b' }], /a sub-emitter of mode "birth"/],
  [{ name: 'a', onlyUsedByOther: false, behaviors: [link('death', 'a')] }, /leads back to it/],
  [
    [{ behaviors: [link('death', 'b')] }, { name: 'b', emissionBursts: [{ probability: 0.5 }] }],
    /"b" .* a burst with a probability/,
  ],
  [[{ behaviors: [link('death', 'b')] }, { name: 'b', duration: 60 }], /over 2048 steps/],
  [
    { emissionOverTime: 1e7 },
    /needs a buffer of [\d,]+ MB for its 50,333,334 particles, and the device allows 128 MB.*requiredLimits/,
  ],
];

inBrowser((run, _, version) => {
  for (const name of Object.keys(LOOKS)) {
    test(`both sides draw ${name} alike`, async () => {
      const draw = async (kit, look) => {
        const usual = {
          emissionOverTime: 100,
          startSize: 0.4,
          startSpeed: 2,
          startColor: ['#ff4000', '#0080ff'],
          startLife: [0.3, 0.6],
        };
        const effect = new kit.Effect({ ...usual, ...kit.LOOKS[look](kit.THREE) });
        const pictures = [];
        for (const on of ['gpu', 'cpu']) {
          const stage = await kit.gpuStage({ width: 96, height: 96 });
          stage.renderer.shadowMap.enabled = true;
          stage.scene.add(Object.assign(new kit.THREE.DirectionalLight(0xffffff, 3), { castShadow: true }));
          stage.particles.play(effect, { on, seed: 5 });
          pictures.push(await stage.advance(30).draw());
        }
        return kit.compare(...pictures);
      };
      assertAlike(await run(draw, name));
    });
  }

  test('a hidden play draws nothing, and goes on', async () => {
    const [hidden, shown] = await run(async (kit, description) => {
      const stage = await kit.gpuStage();
      const node = Object.assign(stage.particles.play(new kit.Effect(description), { on: 'gpu' }), { visible: false });
      const first = await stage.advance(20).draw();
      node.visible = true;
      return [first, await stage.advance(0).advance().draw()].map((picture) => kit.extentOf(picture));
    }, LARGE);
    assert.notDeepEqual(shown, hidden);
    assert.ok(!(hidden[0] > 0) && shown[0] > 20, `${hidden} and ${shown}`);
  });

  test('memory is flat over thousands of plays, and all is freed', async () => {
    const { early, late, left } = await run(
      async (kit, count) => {
        const stage = await kit.gpuStage();
        const { gpu, particles, renderer } = stage;
        const { device } = renderer.backend;
        const live = new Set();
        device.createBuffer = (description) => {
          const buffer = GPUDevice.prototype.createBuffer.call(device, description);
          buffer.destroy = () => live.delete(buffer) && GPUBuffer.prototype.destroy.call(buffer);
          return live.add(buffer) && buffer;
        };
        const effect = new kit.Effect({
          looping: false,
          duration: 0,
          emissionBursts: [{ count: 50 }],
          startLife: 0.01,
        });
        const play = async (plays) => {
          for (let played = 0; played < plays; played += 4) {
            for (let together = 0; together < 4; together++) particles.spawn(effect, { on: 'gpu' });
            stage.advance();
            if (played % 100 === 0) await stage.draw();
            stage.advance(2);
          }
          const { programs } = renderer._pipelines;
          return {
            plays: particles.world.stats.instances,
            bytes: gpu.stats.bytes,
            buffers: live.size,
            kernels: programs.compute.size,
          };
        };
        const result = { early: await play(200), late: await play(count) };
        particles.dispose();
        delete device.createBuffer;
        return { ...result, left: [gpu.stats.bytes, [...live].filter(({ label }) => label === 'emberwake').length] };
      },
      version === 'three' ? 2000 : 200,
    );
    assert.equal(early.plays, 0);
    assert.ok(early.bytes > 0);
    assert.deepEqual(late, early);
    assert.deepEqual(left, [0, 0]);
  });

  if (version !== 'three') return;

  test('a frame uploads the same few numbers, however many particles there are', async () => {
    const [few, many] = await run(async (kit) => {
      const measure = async (emissionOverTime) => {
        const stage = await kit.gpuStage();
        const { queue } = stage.renderer.backend.device;
        stage.particles.play(new kit.Effect({ emissionOverTime, startLife: 0.1 }), { on: 'gpu' });
        stage.advance(10);
        const uploads = [];
        queue.writeBuffer = (...given) => uploads.push(given[4]) && GPUQueue.prototype.writeBuffer.apply(queue, given);
        stage.advance();
        delete queue.writeBuffer;
        return uploads;
      };
      return [await measure(600), await measure(600_000)];
    });
    assert.deepEqual(many, few);
    assert.ok(few.length === 1 && few[0] < 160, `it uploads ${few} words`);
  });

  test('what cannot run there is refused by name, and nothing starts', async () => {
    const { messages, instances } = await run(
      async (kit, descriptions) => {
        const { particles } = await kit.gpuStage();
        particles.world.addCollider({ type: 'mesh', geometry: new kit.THREE.BoxGeometry(), layers: 2 });
        const more = [{ behaviors: [() => {}] }, { behaviors: [{ type: 'ApplyCollision' }] }];
        const refusal = (description) =>
          kit.messageOf(() => particles.play(new kit.Effect(description), { on: 'gpu' }));
        return { messages: [...descriptions, ...more].map(refusal), instances: particles.world.stats.instances };
      },
      REFUSED.map(([description]) => description),
    );
    const patterns = [...REFUSED.map(([, pattern]) => pattern), /the behaviour Script/, /mesh colliders/];
    patterns.forEach((pattern, index) => assert.match(messages[index], pattern));
    assert.equal(instances, 0);
  });

  test('column views, events, bounds and snapshots are refused by name, and the other emitters keep theirs', async () => {
    const messages = await run(
      async (kit, descriptions) => {
        const { particles } = await kit.gpuStage({ threshold: 500 });
        const node = particles.play(new kit.Effect(descriptions), { on: 'auto' });
        const [small, large] = node.emitters;
        const calls = [
          () => large.store.position,
          () => kit.bindGeometry(large),
          () => large.on('death', () => {}),
          () => node.on('collision', () => {}),
          () => node.getBounds(),
          () => particles.world.snapshot(),
          () => [small.store.position, small.on('death', () => {}), small.getBounds(), node.on('end', () => {})],
          () => [node.dispose(), particles.world.snapshot()],
        ];
        return calls.map(kit.messageOf);
      },
      [SMALL, LARGE],
    );
    const refused = ['column views', 'column views', 'death events', 'collision events', 'getBounds', 'a snapshot'];
    const expected = refused.map(
      (what) => `${what} cannot be had while emitter "large" is on the GPU; play it with on: "cpu"`,
    );
    assert.deepEqual(messages, [...expected, 'no error', 'no error']);
  });

  test('bad options are refused', async () => {
    const messages = await run(async (kit) => {
      const { GpuSimulation } = await import('emberwake/compute');
      const { WebGPURenderer } = await import('three/webgpu');
      const { ParticleRenderer } = await import('emberwake/webgpu');
      const { particles, gpu, renderer } = await kit.gpuStage();
      const effect = new kit.Effect();
      const calls = [
        () => particles.play(effect, { on: 'GPU' }),
        () => new ParticleRenderer().spawn(effect, { on: 'gpu' }),
        () => new ParticleRenderer({ gpu: renderer }),
        () => new kit.ParticleRenderer({ gpu }),
        () => new GpuSimulation({}),
        () => new GpuSimulation(renderer, { threshold: -1 }),
        () => new ParticleRenderer({ gpu: new GpuSimulation(new WebGPURenderer()) }).play(effect, { on: 'gpu' }),
      ];
      return [...calls.map(kit.messageOf), await gpu.read(particles.play(effect).emitters[0]).catch(String)];
    });
    const patterns = [
      /use one of "cpu", "gpu", "auto"/,
      /give the renderer a GpuSimulation/,
      /pass a GpuSimulation/,
      /'emberwake\/webgpu'/,
    ];
    patterns.push(/pass a WebGPURenderer/, /^threshold is -1/, /await renderer.init/, /others have a `store`/);
    patterns.forEach((pattern, index) => assert.match(messages[index], pattern));
  });

  test('auto sends the large emitters that can go, and says why', async () => {
    const { placements, counts, total, stats } = await run(
      async (kit, [small, large]) => {
        const stage = await kit.gpuStage({ threshold: 500 });
        const effect = new kit.Effect([small, large, { ...large, name: 'scripted', behaviors: [() => {}] }]);
        const node = stage.particles.play(effect, { on: 'auto' });
        await kit.counted(stage.advance(31));
        return {
          placements: node.placements,
          counts: node.emitters.map(({ count }) => count),
          total: [node.count, stage.particles.world.count],
          stats: stage.gpu.stats,
        };
      },
      [SMALL, LARGE],
    );
    assert.deepEqual(placements, [
      { name: 'small', on: 'cpu', reason: 'it has about 63 particles, and the threshold is 500' },
      { name: 'large', on: 'gpu', reason: 'it has about 620 particles, and the threshold is 500' },
      {
        name: 'scripted',
        on: 'cpu',
        reason: 'emitter "scripted" cannot run on the GPU, since it has the behaviour Script: a script runs on the CPU',
      },
    ]);
    assert.deepEqual([counts, total, stats.particles], [[30, 300, 300], [630, 630], 300]);
  });

  test('without WebGPU, auto stays on the CPU and gpu is refused', async () => {
    const result = await run(async (kit, description) => {
      const { particles, gpu, advance } = await kit.gpuStage({ threshold: 0, options: { forceWebGL: true } });
      const effect = new kit.Effect(description);
      const node = particles.play(effect, { on: 'auto' });
      advance(11);
      const plain = (await kit.stage('webgl')).particles.play(effect, { on: 'auto' });
      const refusal = kit.messageOf(() => particles.play(effect, { on: 'gpu' }));
      return {
        available: gpu.available,
        count: node.count,
        placements: [...node.placements, ...plain.placements],
        refusal,
      };
    }, LARGE);
    assert.deepEqual(
      [result.available, result.count, ...result.placements.map(({ on }) => on)],
      [false, 100, 'cpu', 'cpu'],
    );
    assert.match(result.placements[0].reason, /no WebGPU/);
    assert.match(result.refusal, /no WebGPU/);
  });

  test('a play ends when its particles have, though they could have lived for ever', async () => {
    const { early, late } = await run(async (kit) => {
      const stage = await kit.gpuStage();
      const parent = { looping: false, duration: 0, emissionBursts: [{ count: 99 }], startLife: 1e9, startSpeed: 9 };
      const behaviors = [
        { type: 'KillVolume', outside: true, size: 4 },
        { type: 'EmitSubParticleSystem', mode: 'death', subParticleSystem: 'dust' },
      ];
      const dust = { name: 'dust', duration: 0, emissionBursts: [{ count: 2 }], startLife: 0.5 };
      const node = stage.particles.play(new kit.Effect([{ ...parent, behaviors }, dust]), { on: 'gpu' });
      await kit.counted(stage.advance(25));
      const first = [node.count, node.finished];
      await kit.counted(stage.advance(35));
      stage.advance();
      return { early: first, late: [node.count, node.finished, node.parent] };
    });
    assert.deepEqual(early, [198, false]);
    assert.deepEqual(late, [0, true, null]);
  });

  test('a sub-emitter that has more births than its description promised grows', async () => {
    const { dropped, later } = await run(async (kit) => {
      const stage = await kit.gpuStage();
      const hit = { type: 'EmitSubParticleSystem', mode: 'death', subParticleSystem: 'dust' };
      const dust = {
        name: 'dust',
        duration: 0,
        emissionBursts: [{ count: { type: 'Parameter', name: 'n' } }],
        startLife: 0.2,
      };
      const parent = { emissionOverTime: 60, startLife: 100, parameters: { n: 1 } };
      const effect = new kit.Effect([{ ...parent, behaviors: [{ type: 'KillVolume', size: 9 }, hit] }, dust]);
      const node = stage.particles.play(effect, { on: 'gpu', parameters: { n: 100 } });
      for (let round = 0; round < 3; round++) await kit.counted(stage.advance(15));
      const before = stage.gpu.stats.dropped;
      await kit.counted(stage.advance(15));
      return { dropped: before, later: [stage.gpu.stats.dropped - before, node.emitter('dust').count] };
    });
    assert.ok(dropped > 0);
    assert.equal(later[0], 0);
    assert.ok(later[1] >= 1100, `${later[1]} are alive`);
  });

  test("births beyond the device's room get a warning, and so does a mesh collider that comes later", async () => {
    const { count, dropped, warnings } = await run(async (kit) => {
      const stage = await kit.gpuStage();
      const trail = { renderMode: 'trail', rendererEmitterSettings: { startLength: 2000 }, visible: false };
      const node = stage.particles.play(
        new kit.Effect({ ...trail, emissionOverTime: 0, behaviors: [{ type: 'ApplyCollision' }] }),
        { on: 'gpu' },
      );
      stage.particles.world.addCollider({ type: 'mesh', geometry: new kit.THREE.BoxGeometry() });
      node.emitters[0].emit(1000);
      await kit.counted(stage.advance());
      return { count: node.count, dropped: stage.gpu.stats.dropped, warnings: node.effect.warnings };
    });
    assert.deepEqual([count, dropped], [640, 360]);
    assert.match(warnings.join('\n'), /pass through mesh colliders[^]*has room for 640 particles of emitter 0/);
  });

  test('a play that is asked to sleep says that it does not', async () => {
    const warnings = await run(async (kit) => {
      const stage = await kit.gpuStage();
      const node = stage.particles.play(new kit.Effect({}), { on: 'gpu', whenUnseen: 'sleep' });
      stage.advance();
      return node.effect.warnings;
    });
    assert.deepEqual(warnings, ['whenUnseen: a play that is on the GPU never sleeps']);
  });

  for (const [name, { pattern }] of Object.entries(FAULTS)) {
    test(`${name} is one error, and the CPU goes on`, async () => {
      const result = await run(
        async (kit, [description, fault]) => {
          const stage = await kit.gpuStage({ threshold: 0, options: {} });
          const effect = new kit.Effect(description);
          const nodes = ['gpu', 'auto', 'cpu'].map((on) => stage.particles.play(effect, { on }));
          stage.advance(5);
          await kit.FAULTS[fault].cause(stage.renderer.backend.device, nodes.slice(0, 2));
          const messages = [];
          for (let frame = 0; frame < 30; frame++) {
            messages.push(kit.messageOf(() => stage.advance()));
            await new Promise((resolve) => setTimeout(resolve, 10));
          }
          const [gpu, auto, cpu] = nodes;
          const drawn = stage.particles.children
            .filter((child) => child.isMesh)
            .reduce((sum, mesh) => sum + mesh.records, 0);
          const state = {
            isDisposed: gpu.instance.disposed,
            on: auto.placements[0].on,
            cpu: cpu.count,
            isDrawn: drawn === auto.count + cpu.count,
          };
          return {
            messages: messages.filter((message) => message !== 'no error'),
            state,
            auto: auto.count,
            bytes: stage.gpu.stats.bytes,
          };
        },
        [LARGE, name],
      );
      assert.equal(result.messages.length, 1);
      assert.match(result.messages[0], pattern);
      assert.deepEqual(result.state, { isDisposed: true, on: 'cpu', cpu: 340, isDrawn: true });
      assert.ok(result.auto > 0);
      assert.equal(result.bytes, 0);
    });
  }
});
