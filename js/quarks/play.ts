// One instance of the core: a system with its sub-emitters, from one start on.
import { Matrix4 } from 'three';
import type { Effect, Instance, ParticleEvents } from '../core/index.js';
import type { Member } from './member.js';
import { Mirror } from './mirror.js';
import { tellOnce } from './notices.js';
import { Runner } from './own-code.js';
import type { Recipe } from './recipes.js';
import type { Particle } from './types.js';

/** Warnings of what plays just as it does in three.quarks. */
const HARMLESS = /is (null|Infinity); read as|three\.quarks ignores/;

const reviewed = new WeakSet<Effect>();
const inverse = new Matrix4();

function tellOfWarnings(effect: Effect): void {
  if (reviewed.has(effect)) return;
  reviewed.add(effect);
  for (const warning of effect.warnings) if (!HARMLESS.test(warning)) tellOnce(warning.replace(/^"\d+"/, 'A system'));
}

/** The objects of one member's particles, and what keeps them up to date. */
interface Reflection {
  mirror: Mirror;
  member: Member;
  runner?: Runner;
  /** The game reads `particles`, or listens for deaths, and may write to what it gets. */
  isShown: boolean;
  onDeath?: (particle: Particle) => void;
  stopListening?: () => void;
}

export class Play {
  readonly instance: Instance;
  recipe: Recipe;
  members: readonly Member[];
  /** By member; most plays have none. */
  #reflections: (Reflection | undefined)[] | undefined;

  constructor(instance: Instance, recipe: Recipe, members: readonly Member[]) {
    this.instance = instance;
    this.recipe = recipe;
    this.members = members;
    this.#connect();
  }

  get isLive(): boolean {
    return this.instance.state === 'live';
  }

  /** It has objects to keep up to date around each update. */
  get isReflected(): boolean {
    return this.#reflections !== undefined;
  }

  change(recipe: Recipe, members: readonly Member[]): void {
    const isSameEffect = recipe.effect === this.recipe.effect;
    if (!isSameEffect) this.instance.setEffect(recipe.effect);
    const isSameCast = members.every((member, index) => member === this.members[index]);
    this.recipe = recipe;
    this.members = members;
    if (isSameEffect && isSameCast) this.#setValues();
    else this.#connect();
  }

  #setValues(): void {
    const { values } = this.recipe;
    for (let index = 0; index < values.length; index++) this.instance.set(values[index][0], values[index][1]);
  }

  #connect(): void {
    const { effect, ownCode } = this.recipe;
    tellOfWarnings(effect);
    this.#setValues();
    if (!ownCode.some(Boolean) && !this.#reflections) return;
    const earlier = this.#reflections ?? [];
    for (const reflection of earlier) reflection?.stopListening?.();
    this.#reflections = this.members.map((member) => earlier.find((reflection) => reflection?.member === member));
    this.members.forEach((member, index) => {
      const code = ownCode[index];
      if (!code && !this.#reflections![index]) return;
      const reflection = this.#reflect(index);
      reflection.runner = code && new Runner(member, this.instance.emitters[index], reflection.mirror, code, index > 0);
      if (reflection.onDeath) this.#listen(reflection, index);
    });
  }

  #reflect(index: number): Reflection {
    const member = this.members[index];
    return ((this.#reflections ??= [])[index] ??= { mirror: new Mirror(member.renderMode), member, isShown: false });
  }

  countOf(member: Member): number {
    if (!this.isLive) return 0;
    return this.members.length === 1 ? this.instance.count : this.instance.emitters[this.members.indexOf(member)].count;
  }

  /** From now on they are brought up to date after each update, and what the game writes to them is taken over. */
  particlesOf(member: Member): Particle[] {
    const index = this.members.indexOf(member);
    const reflection = this.#reflect(index);
    if (!reflection.isShown) reflection.mirror.load(this.instance.emitters[index].store);
    reflection.isShown = true;
    return reflection.mirror.particles;
  }

  reportDeaths(member: Member, onDeath: (particle: Particle) => void): void {
    const index = this.members.indexOf(member);
    const reflection = this.#reflect(index);
    if (reflection.onDeath) return;
    this.particlesOf(member);
    reflection.onDeath = onDeath;
    this.#listen(reflection, index);
  }

  #listen(reflection: Reflection, index: number): void {
    const report = ({ emitter, count, id, position }: ParticleEvents): void => {
      if (emitter.worldSpace || index > 0) inverse.identity();
      else inverse.copy(reflection.member.system.emitter.matrixWorld).invert();
      const dead = Array.from({ length: count }, (_, event) => {
        const particle = reflection.mirror.particleOf(id[event]);
        particle.position.fromArray(position, 3 * event).applyMatrix4(inverse);
        particle.age = Math.max(particle.age, particle.life);
        return particle;
      });
      dead.forEach(reflection.onDeath!);
    };
    reflection.stopListening = this.instance.emitters[index].on('death', report);
  }

  /** Gives the first member so many particles now. */
  emit(count: number): void {
    this.saveParticles();
    this.instance.emitters[0].emit(count);
    this.#reflections?.[0]?.runner?.initializeNewborn();
    this.loadParticles();
  }

  saveParticles(): void {
    this.#reflections?.forEach((reflection, index) => {
      if (reflection?.isShown && this.isLive) reflection.mirror.save(this.instance.emitters[index].store);
    });
  }

  loadParticles(): void {
    this.#reflections?.forEach((reflection, index) => {
      if (reflection?.isShown && this.isLive) reflection.mirror.load(this.instance.emitters[index].store);
      reflection?.mirror.forgetDead();
    });
  }
}
