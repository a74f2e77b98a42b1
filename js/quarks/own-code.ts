// The slower path: a game's own generators, shapes and behaviours, run on particle objects from within scripts.
import { Matrix4, Quaternion } from 'three';
import { type Emitter, ParticleStore, type ScriptFunction } from '../core/index.js';
import type { OwnCode, StartKey } from './describe.js';
import { Vector3 } from './math.js';
import type { Member } from './member.js';
import type { Mirror } from './mirror.js';
import { colorAt, sizeAt, start, valueAt } from './sampling.js';
import type { Behavior, EmissionState, Particle, Untyped } from './types.js';

const FORWARD = new Vector3(0, 0, 1);

const space = new Matrix4();
const origin = new Vector3();
const scale = new Vector3();
const size = new Vector3();
const turn = new Quaternion();

/** An effect's scripts serve all its plays, and find theirs by the store. */
const runners = new WeakMap<ParticleStore, Runner>();

export function scriptOf(stage: number): ScriptFunction {
  return (store, _count, delta) => runners.get(store)?.run(stage, delta);
}

/** Runs the own code of one emitter of one play. */
export class Runner {
  readonly #member: Member;
  readonly #emitter: Emitter;
  readonly #mirror: Mirror;
  readonly #code: OwnCode;
  readonly #isSubEmitter: boolean;
  /** Particles with lower ids have been initialised. */
  #nextId = 0;
  /** The member's `frameStart`, and the seconds that have been stepped since. */
  #frameStart = NaN;
  #stepped = 0;

  constructor(member: Member, emitter: Emitter, mirror: Mirror, code: OwnCode, isSubEmitter: boolean) {
    this.#member = member;
    this.#emitter = emitter;
    this.#mirror = mirror;
    this.#code = code;
    this.#isSubEmitter = isSubEmitter;
    runners.set(emitter.store, this);
  }

  run(stage: number, delta: number): void {
    const { settings, system } = this.#member;
    if (stage === 0) {
      this.initializeNewborn();
      if (!this.#isSubEmitter) this.#stepped += delta;
      if (this.#code.shape) settings.emitterShape.update?.(system, delta);
    }
    const { behaviors } = this.#code.stages[stage];
    if (behaviors.length === 0) return;
    const { store } = this.#emitter;
    const { particles } = this.#mirror;
    this.#mirror.load(store);
    for (const index of behaviors) {
      const behavior = this.#behaviorAt(index);
      if (!behavior) continue;
      behavior.frameUpdate?.(delta);
      for (const particle of particles) if (!particle.died) behavior.update(particle, delta);
    }
    this.#mirror.save(store);
  }

  /** The game may have changed the list since it was described, and then the places mean nothing. */
  #behaviorAt(index: number): Behavior | undefined {
    const { behaviors } = this.#member.settings;
    return behaviors.length === this.#code.listLength ? behaviors[index] : undefined;
  }

  /** They are the last rows, since none is removed before its first step. */
  initializeNewborn(): void {
    const { frameStart } = this.#member;
    if (frameStart !== this.#frameStart) this.#stepped = 0;
    this.#frameStart = frameStart;
    const { store, count } = this.#emitter;
    if (count === 0) return;
    const { id, scalars } = this.#mirror.columnsOf(store);
    const isNew = (row: number): boolean =>
      id[row] >= this.#nextId && scalars[row * ParticleStore.SCALAR_STRIDE + ParticleStore.AGE] === 0;
    let first = count;
    while (first > 0 && isNew(first - 1)) first--;
    if (first === count) return;
    this.#nextId = id[count - 1] + 1;
    this.#mirror.load(store, first);
    this.#initialize(this.#mirror.particles.slice(first));
    this.#mirror.save(store, first);
    // Or else a frame between two steps would show them on the way from where the core had put them.
    const { position, previousPosition, rotation, previousRotation } = this.#mirror.columnsOf(store);
    previousPosition.set(position.subarray(3 * first, 3 * count), 3 * first);
    previousRotation.set(rotation.subarray(first, count), first);
  }

  #initialize(newborn: Particle[]): void {
    const { settings, system } = this.#member;
    const { startValues, shape, stages } = this.#code;
    const time = this.#frameStart + this.#stepped;
    const hasLooped = settings.looping && time > settings.duration;
    const state = { ...system.emissionState, time: hasLooped ? time - settings.duration : time };
    const isPlaced = settings.worldSpace && !this.#isSubEmitter;
    space.fromArray(this.#emitter.matrix).decompose(origin, turn, scale);
    if (!isPlaced) scale.setScalar(1);
    state.burstParticleCount = newborn.length;
    newborn.forEach((particle, index) => {
      state.burstParticleIndex = index;
      for (const key of startValues) this.#setStartValue(particle, key, state);
      if (shape) this.#place(particle, state, isPlaced);
      for (const stage of stages) {
        for (const place of stage.behaviors) this.#behaviorAt(place)?.initialize?.(particle, system);
      }
    });
  }

  /** The core has used the neutral value, so the particle's size and speed hold the emitter's scale and its heading. */
  #setStartValue(particle: Particle, key: StartKey, { time }: EmissionState): void {
    const { settings } = this.#member;
    const generator: Untyped = settings[key];
    const { memory, rotation } = particle;
    const t = time / settings.duration;
    start(generator, memory);
    switch (key) {
      case 'startLife':
        particle.life = valueAt(generator, memory, t);
        break;
      case 'startSpeed':
        particle.startSpeed = valueAt(generator, memory, t);
        if (!this.#code.shape) particle.velocity.multiplyScalar(particle.startSpeed);
        break;
      case 'startSize':
        particle.size.copy(particle.startSize.multiply(sizeAt(generator, memory, size, t)));
        break;
      case 'startColor':
        particle.color.copy(colorAt(generator, memory, particle.startColor, time));
        break;
      case 'startTileIndex':
        particle.uvTile = valueAt(generator, memory);
        break;
      case 'startRotation':
        if (typeof rotation !== 'object') {
          if (rotation === 0 && generator.type !== 'rotation') particle.rotation = valueAt(generator, memory, t);
          break;
        }
        if (generator.type === 'rotation') generator.genValue(memory, rotation, 1, t);
        else rotation.setFromAxisAngle(FORWARD, valueAt(generator, memory, t));
        if (settings.worldSpace && !this.#isSubEmitter) rotation.premultiply(turn);
    }
  }

  #place(particle: Particle, state: EmissionState, isPlaced: boolean): void {
    const { position, velocity } = particle;
    origin.copy(position);
    // Of a sub-emitter's run, the neutral shape tells only where it is and which way its Z points.
    if (!isPlaced) turn.setFromUnitVectors(FORWARD, velocity.normalize());
    position.setScalar(0);
    velocity.setScalar(0);
    this.#member.settings.emitterShape.initialize(particle, state);
    position.multiply(scale).applyQuaternion(turn).add(origin);
    velocity.applyQuaternion(turn);
  }
}
