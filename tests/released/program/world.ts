// Effects, worlds, their scenery and their plays.
import {
  type Collider,
  type ColliderDescription,
  Effect,
  type EmitOverrides,
  type Emitter,
  type EmitterDescription,
  type Field,
  type FieldDescription,
  type Instance,
  type ParticleEventType,
  type ParticleEvents,
  type ParticleListener,
  type PlayOptions,
  type Scenery,
  type Snapshot,
  type WasmSource,
  World,
  type WorldOptions,
  type WorldStats,
  init,
} from 'emberwake';
import { Box3, Color, Euler, Matrix4, Vector3 } from 'three';
import { expectNear, expectSame } from './expect.js';

const IDLE: EmitterDescription = { name: 'idle', uuid: 'idle-id', emissionOverTime: 0, worldSpace: true };

export async function loadingAgainDoesNothing(): Promise<void> {
  const bytes = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
  const sources: WasmSource[] = [
    'a.wasm',
    new URL('file:///a.wasm'),
    bytes,
    bytes.buffer,
    new WebAssembly.Module(bytes),
  ];
  await Promise.all([init(), ...sources.map((source) => init(source))]);
  using world = new World();
  expectNear(world.step, 1 / 60);
}

export function effects(): void {
  const list: readonly EmitterDescription[] = [{}];
  const stored: Record<string, unknown> = new Effect().toJSON();
  const text = JSON.stringify(stored);
  const files = [text, stored, new TextEncoder().encode(text), new Effect()];
  for (const effect of [new Effect({}), new Effect(list), ...files.map((file) => Effect.parse(file))]) {
    const warnings: string[] = effect.warnings;
    expectSame([effect.toJSON(), warnings], [stored, []]);
  }
}

export function worlds(): void {
  const options: WorldOptions = { seed: 1, step: 0.1, maxParticles: 3 };
  const world = new World(options);
  const [emitter] = world.play(new Effect(IDLE)).emitters;
  const snapshot: Snapshot = world.snapshot();
  emitter.emit(5, { position: [1, 2, 3], velocity: [0, 0, 0] });
  world.update(0.2);
  world.shiftOrigin(new Vector3(1, 0, 0));
  world.shiftOrigin([0, 1, 0]);
  expectNear(emitter.store.position.subarray(0, 3), [2, 3, 3]);
  const { particles, instances, dropped, steps, milliseconds, bytes }: WorldStats = world.stats;
  expectNear([world.count, particles, instances, dropped, steps], [3, 3, 1, 2, 2]);
  expectSame([milliseconds >= 0, bytes > 0], [true, true]);
  world.restore(snapshot);
  expectSame(world.count, 0);
  snapshot.dispose();
  snapshot[Symbol.dispose]();
  world.dispose();
  world[Symbol.dispose]();
}

export function instances(): void {
  using world = new World({});
  const effect = new Effect(IDLE);
  const options: PlayOptions = { seed: 2, matrix: new Matrix4().makeTranslation(1, 0, 0), autoDispose: false };
  const instance: Instance = world.play(effect, options);
  const emitter: Emitter = instance.emitter('idle');
  expectSame([emitter.name, emitter.uuid, emitter.worldSpace], ['idle', 'idle-id', true]);
  expectSame([instance.effect === effect, emitter.instance === instance, instance.disposed], [true, true, false]);
  expectNear(emitter.matrix[12], 1);
  instance.teleport({ elements: new Matrix4().makeTranslation(2, 0, 0).elements });
  expectNear(emitter.matrix[12], 2);
  instance.setMatrix(new Float32Array(new Matrix4().makeTranslation(3, 0, 0).elements));
  world.update(world.step);
  expectNear(emitter.matrix[12], 3);
  emitter.emit(1);
  expectSame([emitter.getBounds(new Box3()).isEmpty(), emitter.getBounds().max.x > 1], [false, true]);
  instance[Symbol.dispose]();
  expectSame([instance.disposed, emitter.count], [true, 0]);
}

export function birthsByHand(): void {
  using world = new World();
  const twice = (...parts: number[]) => new Float32Array([...parts, ...parts]);
  const spellings: EmitOverrides[] = [
    { position: [1, 2, 3], velocity: { x: 4, y: 5, z: 6 }, life: 2, size: 3, color: '#f00' },
    { position: new Vector3(1, 2, 3), velocity: [4, 5, 6], life: twice(2), size: [3, 3, 3], color: new Color(1, 0, 0) },
    { position: twice(1, 2, 3), velocity: twice(4, 5, 6), life: twice(2), size: twice(3), color: twice(1, 0, 0, 1) },
  ];
  for (const overrides of spellings) {
    const [emitter] = world.play(new Effect(IDLE)).emitters;
    emitter.emit(2, overrides);
    const { position, velocity, life, size, color } = emitter.store.particle(1);
    expectNear([position.z, velocity.x, life, size.y, color.r, color.g], [3, 4, 2, 3, 1, 0]);
  }
}

export function colliders(): void {
  const surface = { bounce: 0.5, friction: 0.5, kill: false, layers: 1 };
  const floors: ColliderDescription[] = [
    { type: 'plane', normal: new Vector3(0, 1, 0), ...surface },
    { type: 'sphere', radius: 2, position: [0, -2, 0], ...surface },
    { type: 'box', size: 2, position: { x: 0, y: -1, z: 0 }, rotation: new Euler(0, 1, 0), ...surface },
    { type: 'box', size: [4, 2, 4], position: [0, -1, 0], rotation: [0, 0, 0, 1], ...surface },
    { type: 'heightField', heights: new Float32Array(4), columns: 2, rows: 2, width: 4, depth: 4, ...surface },
    { type: 'heightField', heights: [0, 0, 0, 0], columns: 2, rows: 2 },
  ];
  for (const floor of floors) {
    using world = new World();
    const collider: Collider = world.addCollider(floor);
    collider.set({ kill: true });
    const [emitter] = world.play(new Effect({ ...IDLE, behaviors: [{ type: 'ApplyCollision' }] })).emitters;
    const heard: ParticleEvents[] = [];
    const listener: ParticleListener = (events) => heard.push(events);
    const types: ParticleEventType[] = ['collision', 'death'];
    const stoppers: (() => void)[] = types.map((type) => emitter.on(type, listener));
    emitter.emit(1, { position: [0, 0.05, 0], velocity: [0, -6, 0] });
    world.update(world.step);
    const hit = heard.find(({ normal }) => normal[1] !== 0)!;
    expectNear([heard.length, hit.count, hit.id[0]], [2, 1, 0]);
    expectNear([hit.position[1], hit.velocity[1], hit.normal[1]], [0, -6, 1]);
    expectSame(hit.emitter === emitter, true);
    for (const stop of stoppers) stop();
    collider.dispose();
  }
}

export function fields(): void {
  const reach = { position: [1, 0, 0], strength: 2, radius: 10, layers: 1 };
  const forces: FieldDescription[] = [
    { type: 'wind', velocity: new Vector3(1, 0, 0), ...reach },
    { type: 'attractor', ...reach },
    { type: 'vortex', axis: [0, 1, 0], pull: 1, ...reach },
    { type: 'curlNoise', scale: 3, scroll: { x: 1, y: 0, z: 0 }, ...reach },
  ];
  for (const force of forces) {
    using world = new World();
    const field: Field = world.addField(force);
    using scenery: Scenery<FieldDescription> = field;
    scenery.set({ strength: 60 });
    const [emitter] = world.play(new Effect({ ...IDLE, behaviors: [{ type: 'ApplyFields' }] })).emitters;
    emitter.emit(1, { position: [0, 0.3, 0.2], velocity: [0, 0, 0] });
    world.update(world.step);
    expectSame([force.type, Math.hypot(...emitter.store.velocity.subarray(0, 3)) > 0.01], [force.type, true]);
  }
}
