// Plays one system: keeps its clock and its lifetime as three.quarks does, and the core's play in step with its settings.
import { Matrix4, type Object3D } from 'three';
import type { Look, VFXBatch } from './batch.js';
import { type Engine, clocksRun } from './engine.js';
import { familyOf } from './family.js';
import type { Member } from './member.js';
import { tellOnce } from './notices.js';
import { Play } from './play.js';
import type { Recipe } from './recipes.js';
import { type Settings, type VFXBatchSettings, copyOfParts } from './settings.js';
import type { EmissionState, GeneratorMemory, IParticleSystem, Particle, ParticleSystemEvent } from './types.js';

/** What a player needs of its system. */
export interface PlayedSystem extends IParticleSystem {
  emitter: IParticleSystem['emitter'] & Object3D & { locate(): Matrix4 };
  rendererSettings: VFXBatchSettings;
  neededToUpdateRender: boolean;
  _renderer?: { updateSystem(system: IParticleSystem): void };
  dispose(): void;
  fire(event: ParticleSystemEvent): void;
}

const PREWARM_STEP = 1 / 60;
/** A play that must begin later in its loop than this many seconds is only stepped so far. */
const LONGEST_SEEK = 10;
const placed = new Matrix4();
const SPAWN_OPTIONS = { matrix: new Matrix4() };

let players = 0;

function isInScene(object: Object3D): boolean {
  let root = object;
  while (root.parent) root = root.parent;
  return (root as { isScene?: boolean }).isScene === true;
}

export class Player implements Member {
  /** Spreads the checks of systems over the frames. */
  readonly number = players++;
  /** Its renderer's; it stays for a moment after `deleteSystem`. */
  engine: Engine | undefined;
  batch: VFXBatch | undefined;
  memory: GeneratorMemory = [];
  emitEnded = false;
  frameStart = 0;
  /** The game may have changed its settings. */
  isTouched = false;
  /** It is a clone that the game has not looked into, and holds the same generators and behaviours as the others. */
  sharesParts = false;
  /** The game listens for deaths. */
  reportsDeaths = false;
  /** The game has changed its settings through an object that it keeps, and will again. */
  #isWatched = false;
  #play: Play | undefined;
  /** The other plays that hold particles of its: those of its parents, and earlier ones of its own. */
  #others: Set<Play> | undefined;
  #members: readonly Player[] = [this];
  #mustStart = true;
  /** Its settings are ones that the core has refused. */
  #isRefused = false;
  #isNew = true;
  #isPaused = false;
  /** Its particles have been removed since its latest frame. */
  #isCleared = false;
  #endsForGood = false;
  #seenLook: Look | undefined;
  /** The clock as it was left, which tells when the game has set it. */
  #time = 0;
  /** The emitter's matrix and the engine's space that the plays have. */
  readonly #matrix = new Matrix4();
  #spaceVersion = 0;
  #particles: Particle[] | undefined;

  constructor(
    readonly system: PlayedSystem,
    readonly settings: Settings,
  ) {}

  get renderMode(): Member['renderMode'] {
    return this.system.rendererSettings.renderMode;
  }

  get look(): Look | undefined {
    const look = this.batch?.look;
    return look?.visible && this.system.emitter.visible ? look : undefined;
  }

  get count(): number {
    let count = this.#play?.countOf(this) ?? 0;
    if (this.#others) for (const play of this.#others) count += play.countOf(this);
    return count;
  }

  #livePlays(): Play[] {
    return [this.#play, ...(this.#others ?? [])].filter((play): play is Play => play?.isLive === true);
  }

  /** The same array each time. */
  get particles(): Particle[] {
    const particles = (this.#particles ??= []);
    particles.length = 0;
    for (const play of this.#livePlays()) {
      for (const particle of play.particlesOf(this)) particles.push(particle);
      (play.members[0] as Player).engine?.reflected.add(play);
    }
    return particles;
  }

  /** Ends the particles beyond the first so many. */
  trim(count: number): void {
    if (count === 0 && this.#members.length === 1 && this.#play?.isLive) this.#play.instance.clearParticles();
    if (this.count > count) for (const particle of this.particles.slice(count)) particle.life = particle.age;
  }

  /** Its settings, for the game to change. */
  edit(): Settings {
    if (this.sharesParts) Object.assign(this.settings, copyOfParts(this.settings));
    this.sharesParts = false;
    this.touch();
    return this.settings;
  }

  /** Lets the plays that it is a sub-emitter of read its settings again too. */
  touch(): void {
    this.isTouched = true;
    if (this.#others) for (const { members } of this.#others) (members[0] as Player).isTouched = true;
  }

  /** One frame. With `checks`, it reads its settings even if nothing hints at an edit. True if that found one. */
  advance(delta: number, checks: boolean): boolean {
    const { system } = this;
    this.#isCleared = false;
    if (system.paused !== this.#isPaused) this.#setPaused(system.paused);
    if (!system.paused) {
      if (!isInScene(system.emitter)) return (system.dispose(), false);
      if (!clocksRun()) return false;
      if (this.emitEnded && this.#isEmpty()) {
        if (this.#endsForGood) return (system.dispose(), false);
        if (!this.#play?.isLive && !this.#others) return false;
      } else if (!this.settings.onlyUsedByOther) {
        this.#runClock(delta);
        // A listener may have ended it.
        if (!this.batch) return false;
      }
    }
    return this.#keepUp(checks);
  }

  #isEmpty(): boolean {
    const play = this.#play;
    // Asking the core costs more, and a play without sub-emitters frees itself with its last particle.
    return this.#others || this.#members.length > 1 ? this.count === 0 : !play?.isLive;
  }

  #setPaused(paused: boolean): void {
    this.#isPaused = paused;
    // A parent that still plays decides for its sub-emitters.
    for (const play of this.#livePlays()) {
      const owner = play.members[0] as Player;
      if (owner === this || owner.#play !== play) play.instance[paused ? 'pause' : 'resume']();
    }
  }

  #runClock(delta: number): void {
    const { system, settings } = this;
    const state = system.emissionState;
    if (state.time !== this.#time) this.#jump();
    if (state.time > settings.duration) this.#endLoop();
    if (system.paused || !this.batch) return;
    this.frameStart = state.time;
    if (this.#mustStart && !this.emitEnded) this.#start();
    if (settings.prewarm && settings.looping && state.time === 0) this.#prewarmClock();
    if (state.waitEmiting > 0) this.#emitOwed(state);
    if (this.#play && !this.#play.recipe.tape) this.#sync();
    state.time += delta;
    // three.quarks steps a new system twice, and the counts and pictures of its games come from that.
    if (this.#isNew) {
      this.#isNew = false;
      this.#hasten();
      if (state.time > settings.duration) this.#endLoop();
      // A listener may have restarted it.
      if (state.time > 0) state.time += delta;
    }
    this.#time = state.time;
  }

  #hasten(): void {
    if (!this.#play?.isLive) return;
    this.#play.instance.timeScale = 2;
    this.engine!.hastened.push(this.#play);
  }

  #endLoop(): void {
    const { settings, system } = this;
    if (settings.looping) {
      system.emissionState.time -= settings.duration;
      system.emissionState.burstIndex = 0;
      if (this.#play?.recipe.ownCode[0]) this.#resetBehaviors();
    } else if (!this.emitEnded) {
      if (settings.duration > LONGEST_SEEK && this.#play?.isLive) this.#play.instance.stop();
      this.#end();
    }
  }

  #resetBehaviors(): void {
    for (const behavior of this.settings.behaviors) behavior.reset?.();
  }

  #prewarmClock(): void {
    const state = this.system.emissionState;
    const { duration } = this.settings;
    state.time = Math.ceil(duration / PREWARM_STEP) * PREWARM_STEP;
    if (state.time > duration) state.time -= duration;
  }

  /** The game has set the clock. The live particles play out, and a new play emits from that time on. */
  #jump(): void {
    const play = this.#play;
    if (play?.isLive) {
      play.instance.stop();
      this.#join(play);
    }
    this.#play = undefined;
    this.#mustStart = true;
    if (this.emitEnded) return;
    this.#start();
    (this.#play as Play | undefined)?.instance.clearParticles();
  }

  #start(): void {
    if (!this.engine?.particles || (this.#isRefused && !this.isTouched)) return;
    this.#mustStart = false;
    const recipe = this.#findRecipe();
    if (!recipe) return void (this.#mustStart = true);
    const { emitter, emissionState } = this.system;
    const matrixWorld = emitter.locate();
    if (this.#canStandAt(matrixWorld)) this.#matrix.copy(matrixWorld);
    this.#spaceVersion = this.engine.spaceVersion;
    this.#play = this.#spawn(recipe, this.#matrix);
    if (emissionState.time > 0) this.#play.instance.seek(Math.min(emissionState.time, LONGEST_SEEK));
  }

  #spawn(recipe: Recipe, matrix: Matrix4): Play {
    SPAWN_OPTIONS.matrix = matrix;
    const play = new Play(this.engine!.particles!.spawn(recipe.effect, SPAWN_OPTIONS), recipe, this.#members);
    this.#enlist(play);
    return play;
  }

  #enlist(play: Play): void {
    for (const member of this.#members) {
      if (member !== this) member.#join(play);
      if (member.reportsDeaths) member.#reportDeathsIn(play);
    }
    if (play.isReflected) this.engine!.reflected.add(play);
  }

  #join(play: Play): void {
    if (this.#others?.has(play)) return;
    (this.#others ??= new Set()).add(play);
    play.instance.observe({ onStateChange: () => play.isLive || this.#leave(play) });
  }

  #leave(play: Play): void {
    if (this.#others?.delete(play) && this.#others.size === 0) this.#others = undefined;
  }

  listenForDeaths(): void {
    this.reportsDeaths = true;
    for (const play of this.#livePlays()) {
      this.#reportDeathsIn(play);
      (play.members[0] as Player).engine?.reflected.add(play);
    }
  }

  #reportDeathsIn(play: Play): void {
    const { system } = this;
    play.reportDeaths(this, (particle) => system.fire({ type: 'particleDied', particleSystem: system, particle }));
  }

  /** Settings that the core refuses stop this system alone, as they would in three.quarks. */
  #findRecipe(present?: Recipe): Recipe | undefined {
    const family = familyOf<Player>(this);
    if (family || this.#members.length > 1) this.#members = family ?? [this];
    for (const member of this.#members) member.#noticeLook();
    this.isTouched = this.#isRefused = false;
    try {
      return this.engine!.recipes.find(this.#members, present);
    } catch (error) {
      this.#isRefused = true;
      const name = this.system.emitter.name && ` "${this.system.emitter.name}"`;
      tellOnce(`The settings of a system${name} cannot be played: ${(error as Error).message}`, 'error');
      return undefined;
    }
  }

  #noticeLook(): void {
    const { system } = this;
    if (system.neededToUpdateRender) {
      system.neededToUpdateRender = false;
      if (this.batch) system._renderer!.updateSystem(system);
    }
    const { look } = this;
    if (look !== this.#seenLook) this.touch();
    this.#seenLook = look;
  }

  #keepUp(checks: boolean): boolean {
    this.#noticeLook();
    const play = this.#play;
    if (play?.instance.disposed) this.#lose();
    if (!play || !this.#play) return (this.#followOthers(), false);
    let isEdited = false;
    if (this.isTouched || (this.#isWatched && play.recipe.tape)) this.#sync();
    else if (checks) isEdited = this.check();
    if (this.frameStart <= play.recipe.placedUntil || this.#others) this.#follow();
    return isEdited;
  }

  /** Looks for an edit that nothing has hinted at. True if that has found the system's first. */
  check(): boolean {
    if (this.sharesParts || this.#isWatched || !this.#play?.isLive || !this.#play.recipe.tape) return false;
    return (this.#isWatched = this.#sync());
  }

  /** Its world was disposed of. */
  #lose(): void {
    this.#play = undefined;
    this.#mustStart = true;
  }

  /** Gives the play the present settings. True if they were others. */
  #sync(): boolean {
    const play = this.#play!;
    const before = play.members as readonly Player[];
    const recipe = this.#findRecipe(play.recipe);
    const members = this.#members;
    const isSameCast = members.length === before.length && members.every((member, index) => member === before[index]);
    if (!recipe || (recipe === play.recipe && isSameCast)) return false;
    if (!play.isLive) {
      // The core had finished, and now there may be more to come.
      if (!this.emitEnded) this.#jump();
      return true;
    }
    play.change(recipe, members);
    if (this.emitEnded) play.instance.stop();
    for (const member of before) if (!members.includes(member)) member.#leave(play);
    this.#enlist(play);
    return true;
  }

  #canStandAt({ elements }: Matrix4): boolean {
    let sum = 0;
    for (let index = 0; index < elements.length; index++) sum += Math.abs(elements[index]);
    if (!(sum < 1e16)) tellOnce("An emitter's matrix is not finite, so it stays where it was; check its position");
    return sum < 1e16;
  }

  #followOthers(): void {
    if (this.#others && !this.settings.onlyUsedByOther) this.#follow();
  }

  #follow(): void {
    const { emitter } = this.system;
    const { spaceVersion } = this.engine!;
    const matrixWorld = emitter.locate();
    if (spaceVersion === this.#spaceVersion && matrixWorld.equals(this.#matrix)) return;
    if (!this.#canStandAt(matrixWorld)) return;
    this.#matrix.copy(matrixWorld);
    this.#spaceVersion = spaceVersion;
    if (this.#play) this.#place(this.#play, matrixWorld);
    if (this.#others) for (const play of this.#others) if (play.members[0] === this) this.#place(play, matrixWorld);
  }

  /** three.quarks bears particles where the emitter is now, so a game may move one anywhere and leave no streak. */
  #place(play: Play, matrix: Matrix4, jumps = !play.recipe.followsWay): void {
    if (!play.isLive) return;
    const { space } = this.engine!;
    const inWorld = space ? placed.multiplyMatrices(space, matrix) : matrix;
    if (jumps) play.instance.teleport(inWorld);
    else play.instance.setMatrix(inWorld);
  }

  #end(): void {
    const { system } = this;
    this.emitEnded = true;
    this.#endsForGood ||= system.autoDestroy;
    system.fire({ type: 'emitEnd', particleSystem: system });
  }

  endEmit(): void {
    this.setEnded(true);
    this.#end();
  }

  /** Ends its births or takes them up again, and tells nobody. */
  setEnded(hasEnded: boolean): void {
    const play = this.#play;
    const resumes = this.emitEnded && !hasEnded;
    this.emitEnded = hasEnded;
    if (resumes) this.#jump();
    if (!hasEnded || !play?.isLive) return;
    // As in three.quarks, a system with particles still bears what its rate owes from the latest step.
    if (play.countOf(this) > 0) return void this.engine!.ending.push(play);
    play.instance.stop();
    if (play.instance.finished) this.release();
  }

  restart(): void {
    const { emissionState: state } = this.system;
    this.release();
    state.time = state.waitEmiting = state.burstIndex = state.burstWaveIndex = this.#time = 0;
    this.memory = [];
    this.system.paused = this.emitEnded = this.#endsForGood = this.#isRefused = false;
    this.#resetBehaviors();
  }

  /** Removes its particles. Those of its sub-emitters play out, if it had none left itself. */
  release(): void {
    const play = this.#play;
    this.#play = undefined;
    this.#mustStart = true;
    this.#isCleared = true;
    const hasHeirs = this.#members.some((member) => !member.#isCleared);
    if (play?.isLive && hasHeirs && play.countOf(this) === 0) play.instance.stop();
    else play?.instance.dispose();
    if (!this.#others) return;
    this.touch();
    for (const other of this.#others) if ((other.members[0] as Player).#play !== other) other.instance.dispose();
  }

  #emitOwed(state: EmissionState): void {
    const count = Math.ceil(state.waitEmiting);
    state.waitEmiting = 0;
    this.spawn(count, this.system.emitter.locate());
  }

  /** Bears particles now, as if the emitter had this matrix. */
  spawn(count: number, matrix: Matrix4): void {
    const { engine, settings } = this;
    engine?.prepare();
    if (!(count > 0) || !engine?.particles || !this.#canStandAt(matrix)) return;
    // Local particles of a sub-emitter keep the matrix that they were born with, so each set needs a play of its own.
    const standsApart = settings.onlyUsedByOther && !settings.worldSpace;
    if (standsApart || !this.#play?.isLive) {
      const isIdle = !this.#mustStart || this.emitEnded || settings.onlyUsedByOther;
      if (standsApart && this.#play?.isLive) this.#join(this.#play);
      if (isIdle) this.#play = this.#spawnIdle(standsApart ? matrix : this.#matrix);
      else this.#start();
    } else if (this.isTouched) {
      this.#sync();
    }
    const play = this.#play;
    if (!play?.isLive) return;
    if (settings.worldSpace) this.#place(play, matrix, true);
    play.emit(Math.ceil(count));
    if (settings.worldSpace) this.#place(play, this.#matrix, true);
    if (standsApart) this.#join(play);
    if (standsApart) this.#play = undefined;
  }

  /** A play that bears nothing by itself. */
  #spawnIdle(matrix: Matrix4): Play | undefined {
    const recipe = this.#findRecipe();
    const play = recipe && this.#spawn(recipe, matrix);
    play?.instance.stop();
    return play;
  }

  /** Steps it alone, beside its renderer's updates. */
  step(delta: number): void {
    this.engine!.prepare();
    this.#isNew = false;
    this.advance(delta, true);
    const play = this.#play;
    if (!play?.isLive || this.system.paused) return;
    play.saveParticles();
    play.instance.seek(play.instance.time + delta);
    this.engine!.settle();
    if (this.emitEnded && play.instance.finished) this.release();
  }
}
