// Copies an emitter's rows to particle objects and back. An object stays with its particle for life, so a game may keep
// its own fields on it.
import { Quaternion } from 'three';
import { ParticleStore } from '../core/index.js';
import { refuse } from '../shared/refuse.js';
import { SpriteParticle, TrailParticle } from './particle.js';
import { type Particle, RenderMode } from './types.js';

const { AGE, LIFE, SPEED_MODIFIER, SCALAR_STRIDE } = ParticleStore;

const COLUMNS = [
  'id',
  'scalars',
  'position',
  'previousPosition',
  'velocity',
  'size',
  'startSize',
  'color',
  'startColor',
  'uvTile',
  'rotation',
  'previousRotation',
  'orientation',
] as const;

type Columns = Pick<ParticleStore, (typeof COLUMNS)[number]>;

export class Mirror {
  /** By row, as of the latest `load`. */
  readonly particles: Particle[] = [];
  readonly #ids: number[] = [];
  #byId = new Map<number, Particle>();
  readonly #mode: RenderMode;
  #columns: Columns | undefined;
  #version = NaN;

  constructor(mode: RenderMode) {
    this.#mode = mode;
  }

  /** Each of a store's own getters is a call into wasm. */
  columnsOf(store: ParticleStore): Columns {
    if (store.version !== this.#version) {
      // Asking for the first column may move them all.
      void store.id;
      this.#columns = Object.fromEntries(COLUMNS.map((name) => [name, store[name]])) as Columns;
      this.#version = store.version;
    }
    return this.#columns!;
  }

  /** One that has died since is still there, until the next `forgetDead`. */
  particleOf(id: number): Particle {
    let particle = this.#byId.get(id);
    if (!particle) {
      particle = this.#mode === RenderMode.Trail ? new TrailParticle() : new SpriteParticle();
      if (this.#mode === RenderMode.Mesh) particle.rotation = new Quaternion();
      particle.startSpeed = NaN;
      this.#byId.set(id, particle);
    }
    return particle;
  }

  forgetDead(): void {
    const { particles } = this;
    if (this.#byId.size <= 2 * particles.length) return;
    this.#byId = new Map(particles.map((particle, row) => [this.#ids[row], particle]));
  }

  /** Finds each row's object, and reads the rows from `first` on. */
  load(store: ParticleStore, first = 0): void {
    const { particles } = this;
    const ids = this.#ids;
    const { count } = store;
    if (count === 0) return void (particles.length = ids.length = 0);
    const columns = this.columnsOf(store);
    const { id } = columns;
    for (let row = 0; row < count; row++) {
      if (ids[row] !== id[row]) particles[row] = this.particleOf((ids[row] = id[row]));
    }
    particles.length = ids.length = count;
    if (first >= count) return;
    const { position, velocity, size, startSize, color, startColor, uvTile, rotation, orientation, scalars } = columns;
    for (let row = first; row < count; row++) {
      const particle = particles[row];
      particle.position.fromArray(position, 3 * row);
      particle.velocity.fromArray(velocity, 3 * row);
      particle.size.fromArray(size, 3 * row);
      particle.startSize.fromArray(startSize, 3 * row);
      particle.color.fromArray(color, 4 * row);
      particle.startColor.fromArray(startColor, 4 * row);
      particle.uvTile = uvTile[row];
      particle.age = scalars[SCALAR_STRIDE * row + AGE];
      particle.life = scalars[SCALAR_STRIDE * row + LIFE];
      particle.speedModifier = scalars[SCALAR_STRIDE * row + SPEED_MODIFIER];
      if (Number.isNaN(particle.startSpeed)) particle.startSpeed = particle.velocity.length();
      if (this.#mode === RenderMode.Mesh) (particle.rotation as Quaternion).fromArray(orientation, 4 * row);
      else if (this.#mode !== RenderMode.Trail) particle.rotation = rotation[row];
    }
  }

  /** Writes the rows from `first` on, as far as they still hold the same particles. */
  save(store: ParticleStore, first = 0): void {
    const count = Math.min(store.count, this.particles.length);
    if (first >= count) return;
    const { id, position, velocity, size, startSize, color, startColor, uvTile, rotation, orientation, scalars } =
      this.columnsOf(store);
    for (let row = first; row < count; row++) {
      if (id[row] !== this.#ids[row]) continue;
      const particle = this.particles[row];
      if (typeof particle.size !== 'object') refuse('particle.size', particle.size, 'it is a Vector3, so call its set');
      put3(position, row, particle.position);
      put3(velocity, row, particle.velocity);
      put3(size, row, particle.size);
      put3(startSize, row, particle.startSize);
      put4(color, row, particle.color);
      put4(startColor, row, particle.startColor);
      uvTile[row] = particle.uvTile;
      scalars[SCALAR_STRIDE * row + AGE] = particle.age;
      scalars[SCALAR_STRIDE * row + LIFE] = particle.life;
      scalars[SCALAR_STRIDE * row + SPEED_MODIFIER] = particle.speedModifier;
      if (typeof particle.rotation === 'number') rotation[row] = particle.rotation;
      else if (this.#mode === RenderMode.Mesh) put4(orientation, row, particle.rotation!);
    }
  }
}

function put3(column: Float32Array, row: number, { x, y, z }: Record<'x' | 'y' | 'z', number>): void {
  column[3 * row] = x;
  column[3 * row + 1] = y;
  column[3 * row + 2] = z;
}

function put4(column: Float32Array, row: number, { x, y, z, w }: Record<'x' | 'y' | 'z' | 'w', number>): void {
  column[4 * row] = x;
  column[4 * row + 1] = y;
  column[4 * row + 2] = z;
  column[4 * row + 3] = w;
}
