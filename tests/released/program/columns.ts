// Stores, their rows, and scripts.
import {
  type ColumnName,
  Effect,
  Gradient,
  type Particle,
  ParticleStore,
  type RowColor,
  type RowVector,
  type ScriptColumns,
  type ScriptFunction,
  World,
} from 'emberwake';
import { expectNear, expectSame } from './expect.js';

const WIDTHS: Record<ColumnName, number> = {
  position: 3,
  velocity: 3,
  size: 3,
  startSize: 3,
  previousPosition: 3,
  previousSize: 3,
  color: 4,
  startColor: 4,
  previousColor: 4,
  rotation: 1,
  previousRotation: 1,
  uvTile: 1,
  previousVelocity: 3,
  progress: 1,
};

export function aStoreAlone(): void {
  const store = new ParticleStore(2);
  const { version } = store;
  expectSame([store.ensureCapacity(100), store.keepPreviousVelocity(), store.keepProgress()], [true, true, true]);
  expectSame([store.version === version, store.capacity >= 100], [false, true]);
  for (const name of Object.keys(WIDTHS) as ColumnName[]) {
    const column: Float32Array = store[name];
    expectSame([name, column.length, store.column(name) === column], [name, WIDTHS[name] * store.capacity, true]);
  }
  const [scalars, ids]: [Float64Array, Uint32Array] = [store.scalars, store.id];
  expectNear([scalars.length, ids.length], [ParticleStore.SCALAR_STRIDE * store.capacity, store.capacity]);
  store.dispose();
  using empty = new ParticleStore();
  expectSame(empty.count, 0);
}

export function aRow(): void {
  using store = new ParticleStore(2);
  store.keepPreviousVelocity();
  store.count = 2;
  const particle: Particle = store.particle(1);
  const motion = ['position', 'velocity', 'previousPosition', 'previousVelocity'] as const;
  for (const name of [...motion, 'size', 'startSize', 'previousSize'] as const) {
    const vector: RowVector = particle[name];
    vector.set(1, 2, 3);
    vector.x = vector.y + vector.z;
    expectNear(store[name].subarray(3, 6), [5, 2, 3], name);
  }
  for (const name of ['color', 'startColor', 'previousColor'] as const) {
    const color: RowColor = particle[name];
    color.set(1, 2, 3, 4);
    color.a = color.r + color.g + color.b;
    expectNear([color.x, color.y, color.z, color.w, store[name][7]], [1, 2, 3, 6, 6], name);
  }
  particle.age = 1;
  particle.life = 2;
  particle.speedModifier = 3;
  particle.rotation = 4;
  particle.uvTile = 5;
  const places = [ParticleStore.AGE, ParticleStore.LIFE, ParticleStore.SPEED_MODIFIER];
  const scalars = places.map((place) => store.scalars[ParticleStore.SCALAR_STRIDE + place]);
  expectNear([...scalars, store.rotation[1], store.uvTile[1], particle.id], [1, 2, 3, 4, 5, store.id[1]]);
}

export function samples(): void {
  using world = new World();
  const [emitter] = world.play(new Effect({ startSpeed: [0, 1], startLife: [1, 2], startSize: [2, 3] })).emitters;
  emitter.emit(1);
  const particle = emitter.store.particle(0);
  const speed = Math.hypot(particle.velocity.x, particle.velocity.y, particle.velocity.z);
  const rising = (numbers: number[]) => numbers.toSorted((a, b) => a - b);
  expectNear(rising(particle.memory), rising([speed, particle.life - 1, particle.size.x - 2]));
  particle.reset();
  expectNear(particle.memory, [0, 0, 0]);
}

export function scripts(): void {
  using world = new World();
  const warm: ScriptFunction = (columns: ScriptColumns, count: number, dt: number) => {
    for (let row = 0; row < count; row++) columns.heat[row * 2] += columns.rate[row] * dt;
  };
  const widths: Record<string, number> = { heat: 2 };
  const effect = new Effect({
    emissionOverTime: 0,
    behaviors: [
      { type: 'Script', update: warm, columns: widths, generators: { rate: 120, glow: new Gradient([['#f00', 0]]) } },
      { type: 'Script', update: ({ rotation }, count) => rotation.fill(3, 0, count) },
      ({ uvTile, heat }) => (uvTile[0] = heat[0]),
    ],
  });
  const [emitter] = world.play(effect).emitters;
  emitter.emit(1);
  world.update(world.step);
  const { store } = emitter;
  expectNear([store.uvTile[0], store.rotation[0], ...store.column('glow').subarray(0, 4)], [2, 3, 1, 0, 0, 1]);
}
