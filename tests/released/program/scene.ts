// The entries for three.js, as far as they go without a GPU.
import { Effect, ParticleStore, World } from 'emberwake';
import * as webgl from 'emberwake/three';
import * as webgpu from 'emberwake/webgpu';
import {
  BoxGeometry,
  BufferGeometry,
  DepthTexture,
  Group,
  InstancedBufferGeometry,
  type Loader,
  LoadingManager,
  MeshStandardMaterial,
  type Object3D,
  PerspectiveCamera,
  type Points,
  Scene,
  type ShaderMaterial,
  Vector3,
} from 'three';
import { expectNear, expectSame } from './expect.js';

const BURST = { emissionOverTime: 0, emissionBursts: [{ count: 3 }] };

export function renderers(): void {
  const options: webgl.ParticleRendererOptions = { seed: 1, step: 0.1, maxParticles: 9, sort: true, cull: false };
  const renderers: webgl.BatchedRenderer[] = [
    new webgl.ParticleRenderer(options),
    new webgpu.ParticleRenderer(options satisfies webgpu.ParticleRendererOptions),
  ];
  for (const particles of renderers) {
    const parent = new Group().translateX(1);
    new Scene().add(particles, parent);
    expectSame([particles.sort, particles.cull, particles.depthTexture], [true, false, null]);
    particles.sort = false;
    particles.cull = true;
    particles.depthTexture = new DepthTexture(1, 1);

    const look = { material: new MeshStandardMaterial(), instancingGeometry: new BoxGeometry() };
    const where: webgl.NodeOptions = { parent, position: new Vector3(0, 2, 0), seed: 2, autoDispose: false };
    const effect = new Effect({ ...BURST, ...look, renderMode: 'mesh' });
    const node: webgl.EffectNode = particles.play(effect, where satisfies webgpu.NodeOptions);
    node.position.z = -9;
    node.teleport();
    particles.update(0.1, new PerspectiveCamera());
    expectNear(node.instance.emitters[0].matrix.subarray(12, 15), [1, 2, -9]);
    expectSame(particles.world.count, 3);

    const copies: Object3D[] = [(node satisfies webgpu.EffectNode).clone(), particles.clone()];
    expectSame([copies[0].isObject3D, copies[1].children.length], [true, 0]);
    node[Symbol.dispose]();
    expectSame(parent.children.length, 0);
    particles.dispose();
    particles[Symbol.dispose]();
  }
}

export function aRendererOfTheUser(): void {
  class Slowed extends webgl.ParticleRenderer {
    override update(seconds: number): void {
      super.update(seconds / 2);
    }
  }
  using particles = new Slowed();
  const node = particles.play(new Effect(BURST), { position: [0, 0, 0] });
  particles.update(0.1);
  expectNear(node.time, 0.05);
}

export async function loaders(): Promise<void> {
  const stored = new Effect(BURST).toJSON();
  for (const loader of [new webgl.EffectLoader(), new webgpu.EffectLoader(new LoadingManager())]) {
    (loader satisfies Loader<Effect>).setPath('effects/');
    const parsed = [loader.parse(stored), loader.parse(JSON.stringify(stored), 'images/')];
    for (const effect of [...parsed, await loader.parseAsync(stored), await loader.parseAsync(stored, 'images/')]) {
      expectSame(effect.toJSON(), stored);
      loader.release(effect);
    }
  }
}

export function boundGeometries(): void {
  using world = new World();
  using store = new ParticleStore(4);
  const [emitter] = world.play(new Effect(BURST)).emitters;
  const namesIn = (geometry: BufferGeometry) => Object.keys(geometry.attributes).sort();
  const options: webgl.BindOptions<InstancedBufferGeometry> = {
    geometry: new InstancedBufferGeometry(),
    attributes: { position: 'offset', rotation: true, color: false, size: false },
  };
  const instanced: InstancedBufferGeometry = webgl.bindGeometry(emitter, options);
  const smooth: webgpu.BindOptions = { smooth: true };
  world.update(world.step);
  expectSame([namesIn(instanced), instanced.instanceCount], [['instanceRotation', 'offset'], 3]);
  expectSame(namesIn(webgpu.bindGeometry(emitter, smooth)).includes('previousPosition'), true);
  expectSame(namesIn(webgl.bindGeometry(store)), ['color', 'position', 'size']);
  expectSame(namesIn(webgpu.bindGeometry(store, new BufferGeometry())), ['color', 'position', 'size']);
}

export function points(): void {
  using world = new World();
  const [emitter] = world.play(new Effect({ ...BURST, position: [1, 2, 3] })).emitters;
  const material = new webgl.ParticlePointsMaterial({ depthTest: false }) satisfies ShaderMaterial;
  const drawn = new webgl.ParticlePoints(emitter, material) satisfies Points;
  world.update(world.step);
  drawn.updateMatrixWorld(true);
  expectNear(drawn.matrixWorld.elements.slice(12, 15), [1, 2, 3]);
  expectSame([drawn.emitter === emitter, drawn.material.depthTest, drawn.geometry.drawRange.count], [true, false, 3]);
  expectSame(new webgl.ParticlePoints(emitter).material instanceof webgl.ParticlePointsMaterial, true);
}
