import { Object3D } from 'three';
import {
  type Bounds,
  type ColorLike,
  type DrivenPlayback,
  Effect,
  type Emitter,
  type Instance,
  type MeshLike,
  type ParameterValue,
  type ParticleEventType,
  type ParticleListener,
  type Placement,
  type PlayDetail,
  type RateFalloff,
  type WhenUnseen,
} from '../core/index.js';
import { DisposableObject } from './disposable-object.js';
import type { Link } from './link.js';
import { type WhenOrphaned, checkWhenOrphaned } from './orphans.js';

/**
 * One play of an effect in a scene. Move it or its parent, and the effect follows in the same frame; hide it or an
 * ancestor, and its particles are hidden. It leaves the scene when it is disposed or frees itself.
 */
export class EffectNode extends DisposableObject implements DrivenPlayback, PlayDetail {
  /** The core's side of it. */
  readonly instance: Instance;
  /** @internal */
  link!: Link;
  /** @internal */
  placeAmongSiblings = 0;
  /** @internal */
  isDormant = false;

  /** @internal */
  constructor(instance: Instance) {
    super();
    this.instance = instance;
  }

  get effect(): Effect {
    return this.instance.effect;
  }

  get emitters(): readonly Emitter[] {
    return this.instance.emitters;
  }

  override get count(): number {
    return this.instance.count;
  }

  /** For each emitter, whether the CPU or the GPU simulates it, and why. */
  get placements(): readonly Placement[] {
    return this.instance.placements;
  }

  get finished(): boolean {
    return this.instance.finished;
  }

  get ended(): Promise<void> {
    return this.instance.ended;
  }

  get paused(): boolean {
    return this.instance.paused;
  }

  get time(): number {
    return this.instance.time;
  }

  get stepFraction(): number {
    return this.instance.stepFraction;
  }

  get timeScale(): number {
    return this.instance.timeScale;
  }

  set timeScale(scale: number) {
    this.instance.timeScale = scale;
  }

  get rateScale(): number {
    return this.instance.rateScale;
  }

  set rateScale(scale: number) {
    this.instance.rateScale = scale;
  }

  get sizeScale(): number {
    return this.instance.sizeScale;
  }

  set sizeScale(scale: number) {
    this.instance.sizeScale = scale;
  }

  get tint(): number[] {
    return this.instance.tint;
  }

  set tint(color: ColorLike) {
    this.instance.tint = color;
  }

  set(name: string, value: ParameterValue): void {
    this.instance.set(name, value);
  }

  get(name: string): number | number[] {
    return this.instance.get(name);
  }

  setEffect(effect: Effect): void {
    if (effect instanceof Effect && !this.instance.disposed) this.link.check(effect);
    this.instance.setEffect(effect);
  }

  get mesh(): MeshLike | null {
    return this.instance.mesh;
  }

  set mesh(mesh: MeshLike | null) {
    this.instance.mesh = mesh;
  }

  get whenUnseen(): WhenUnseen {
    return this.instance.whenUnseen;
  }

  set whenUnseen(word: WhenUnseen | undefined) {
    this.instance.whenUnseen = word;
  }

  get rateFalloff(): RateFalloff | null {
    return this.instance.rateFalloff;
  }

  set rateFalloff(falloff: RateFalloff | null | undefined) {
    this.instance.rateFalloff = falloff;
  }

  get priority(): number {
    return this.instance.priority;
  }

  set priority(priority: number) {
    this.instance.priority = priority;
  }

  get asleep(): boolean {
    return this.instance.asleep;
  }

  get birthShare(): number {
    return this.instance.birthShare;
  }

  /** What becomes of it once it has left the scene. `undefined` sets it back to its renderer's. */
  get whenOrphaned(): WhenOrphaned {
    return this.link.whenOrphaned;
  }

  set whenOrphaned(word: WhenOrphaned | undefined) {
    this.link.whenOrphaned = checkWhenOrphaned(word);
  }

  emitter(name: string): Emitter {
    return this.instance.emitter(name);
  }

  pause(): void {
    this.instance.pause();
  }

  resume(): void {
    this.instance.resume();
  }

  stop(): void {
    this.instance.stop();
  }

  clearParticles(): void {
    this.instance.clearParticles();
  }

  restart(options?: { seed?: number }): void {
    this.instance.restart(options);
  }

  seek(seconds: number): void {
    this.instance.seek(seconds);
  }

  /** Moves it from its parent to the renderer, keeping its place, and lets it play out and free itself. */
  detach(): void {
    this.instance.detach();
    this.link.adopt();
  }

  /** Makes its next move, and that of its {@link mesh}, a jump, with no births along the way. */
  teleport(): void {
    this.link.jump();
    this.instance.teleportMesh();
  }

  on(type: 'end', listener: () => void): () => void;
  on(type: ParticleEventType, listener: ParticleListener): () => void;
  on(type: 'end' | ParticleEventType, listener: ParticleListener): () => void {
    return this.instance.on(type as ParticleEventType, listener);
  }

  getBounds<Target extends Bounds = Bounds>(target?: Target): Target {
    return this.instance.getBounds(target);
  }

  override updateMatrix(): void {
    super.updateMatrix();
    this.link?.forgetMatrices();
  }

  override dispatchEvent(event: Parameters<Object3D['dispatchEvent']>[0]): void {
    if (event.type === 'removed') this.link?.stir();
    super.dispatchEvent(event);
  }

  override add(...objects: Object3D[]): this {
    this.isDormant = false;
    return super.add(...objects);
  }

  /** Rendering calls this for every node, and the renderer's update has done the work already. */
  override updateMatrixWorld(force?: boolean): void {
    if (this.isDormant) return;
    if (this.children.length > 0 || !this.link?.hasTrueMatrices()) super.updateMatrixWorld(force);
  }

  /** A playing effect cannot be copied, so cloning its parent gives a plain object in its place. */
  override clone(recursive?: boolean): this {
    return new Object3D().copy(this, recursive) as this;
  }

  override dispose(): void {
    this.instance.dispose();
    super.dispose();
  }
}
