// Plays a document, and reaches any of its moments in slices short enough to keep the page alive.
import type { Effect, ParameterValue } from 'emberwake';
import { type EffectNode, ParticleRenderer } from 'emberwake/three';
import { type Camera, Group, Mesh, MeshLambertMaterial, TorusKnotGeometry, Vector3 } from 'three';
import { type Doc, addScenery } from '../model/document';
import { type Json, isObject } from '../model/json';
import type { Preview } from '../model/preview';
import { Effects } from './effects';

export const STEP = 1 / 60;
const NEARLY = 1e-6;
/** A step that takes longer makes the preview hold fewer particles. */
const LONGEST_STEP_MS = 400;
const SMOOTHING = 0.05;
const FEWEST_PARTICLES = 2000;

const PATHS: Record<string, (angle: number) => [number, number, number]> = {
  circle: (angle) => [Math.cos(angle), 0, Math.sin(angle)],
  eight: (angle) => [Math.sin(angle), 0.5 + 0.35 * Math.sin(angle * 2), 0],
  line: (angle) => [Math.sin(angle), 0, 0],
};

const ahead = new Vector3();

export class Player {
  readonly root = new Group();
  /** Carries the effect. */
  readonly anchor = new Group();
  readonly effects: Effects;
  particles = new ParticleRenderer();
  node!: EffectNode;
  doc!: Doc;
  time = 0;
  /** The time that the latest updates took for each step that they covered. */
  stepMilliseconds = 0;
  /** Below the preview's own limit once a step has been too slow. */
  particleCap = Infinity;
  /** For a `mesh` shape, whose mesh is the game's to give. */
  readonly #standIn = new Mesh(new TorusKnotGeometry(0.7, 0.22), new MeshLambertMaterial({ color: '#555a6a' }));
  /** Plays the scenery, so that it is read with the same care as any file and counts in no figure. */
  readonly #stagehand = new ParticleRenderer({ lights: 0 });
  #props: EffectNode[] = [];
  #built: { doc: Doc; effect: Effect } | undefined;
  #worldCap = 0;

  readonly #camera: Camera;

  constructor(camera: Camera, onLoaded: () => void) {
    this.#camera = camera;
    this.effects = new Effects(onLoaded);
    this.root.add(this.anchor, this.#stagehand);
    this.anchor.add(this.#standIn);
  }

  /** Builds a document's effect for the next {@link play}, or throws why it cannot be drawn. */
  prepare(doc: Doc): Effect {
    if (this.#built?.doc === doc) return this.#built.effect;
    const effect = this.effects.build(doc);
    // A renderer reads the materials only when it first plays an effect.
    try {
      this.#stagehand.play(effect).dispose();
      this.#stagehand.update(0);
    } catch (error) {
      effect.dispose();
      throw error;
    }
    this.#built?.effect.dispose();
    this.#built = { doc, effect };
    return effect;
  }

  /** Starts at time 0. */
  play(doc: Doc): void {
    const { preview } = doc;
    const effect = this.prepare(doc);
    const before = this.doc?.preview;
    const cap = Math.min(preview.maxParticles, this.particleCap);
    this.node?.dispose();
    if (cap !== this.#worldCap || preview.colliders !== before.colliders || preview.fields !== before.fields) {
      const old = this.particles;
      this.particles = new ParticleRenderer({ maxParticles: cap, sceneDepth: true, sort: true });
      this.root.add(this.particles);
      this.#worldCap = cap;
      addScenery(this.particles.world, preview);
      old.dispose();
    }
    if (preview.props !== before?.props) this.#showProps(preview);
    this.doc = doc;
    this.time = 0;
    this.#standIn.visible = doc.emitters.some(({ shape }) => (shape as Json).type === 'mesh');
    this.#place(0);
    const mesh = this.#standIn.visible ? this.#standIn : undefined;
    this.node = this.particles.play(effect, { parent: this.anchor, seed: preview.seed, autoDispose: false, mesh });
    this.#setParameters(0);
    this.particles.update(0, this.#camera);
  }

  #showProps({ props }: Preview): void {
    for (const node of this.#props) {
      this.effects.release(node.effect);
      node.dispose();
    }
    const lists = [[props?.standing, this.root] as const, [props?.riding, this.anchor] as const];
    this.#props = lists.flatMap(([assets, parent]) =>
      isObject(assets) ? this.#stagehand.play(this.effects.load(assets), { parent, autoDispose: false }) : [],
    );
    this.#stagehand.update(0);
  }

  #place(time: number): void {
    const { motion, motionRadius, motionPeriod, recording } = this.doc.preview;
    const { position, quaternion } = this.anchor;
    const pose = motion === 'recorded' && recording && sampleOf(recording.poses, time);
    position.set(0, 0, 0);
    quaternion.identity();
    if (Array.isArray(pose) && pose.length === 7 && pose.every(Number.isFinite)) {
      position.fromArray(pose);
      quaternion.fromArray(pose, 3).normalize();
    } else if (PATHS[motion]) {
      // Straight between steps, so that the particles do not depend on where the frames fall.
      const step = Math.floor(time / STEP + NEARLY);
      const at = (count: number): number[] => PATHS[motion](((count * STEP) / motionPeriod) * 2 * Math.PI);
      position.fromArray(at(step)).lerp(ahead.fromArray(at(step + 1)), time / STEP - step);
      position.multiplyScalar(motionRadius);
    }
  }

  #setParameters(time: number): void {
    const { parameters, recording, motion } = this.doc.preview;
    for (const { name } of this.node.effect.parameters) {
      const recorded = motion === 'recorded' ? recording?.parameters[name] : undefined;
      const value = Object.hasOwn(parameters, name)
        ? parameters[name]
        : Array.isArray(recorded) && sampleOf(recorded, time);
      try {
        if (value !== false) this.node.set(name, value as ParameterValue);
      } catch {
        // The parameter has changed its type since its slider was moved, so it keeps its default.
      }
    }
  }

  get #isDriven(): boolean {
    const { motion, recording } = this.doc.preview;
    return motion === 'recorded' ? (recording?.poses.length ?? 0) > 1 : motion !== 'still';
  }

  /** Goes toward a time for about `milliseconds`, and tells whether it has arrived. */
  reach(time: number, milliseconds: number): boolean {
    if (time < this.time - NEARLY) this.play(this.doc);
    const deadline = performance.now() + milliseconds;
    while (this.time < time - NEARLY) {
      const start = performance.now();
      if (start > deadline) return false;
      const boundary = (Math.floor(this.time / STEP + NEARLY) + 1) * STEP;
      const next = Math.min(boundary, time);
      if (this.#isDriven) {
        this.#place(next);
        this.#setParameters(this.time);
      }
      // The world alone draws nothing, which the steps on the way do not need.
      const isOnTheWay = next < time - NEARLY && !this.#isDriven && !this.doc.assets.animations;
      if (isOnTheWay && !this.particles.world.needsCamera) this.particles.world.update(next - this.time);
      else this.particles.update(next - this.time, this.#camera);
      const spent = performance.now() - start;
      const share = (next - this.time) / STEP;
      this.stepMilliseconds += (spent - this.stepMilliseconds * share) * SMOOTHING;
      this.time = next;
      if (spent > LONGEST_STEP_MS && this.node.count > FEWEST_PARTICLES * 4) {
        this.particleCap = Math.floor(this.node.count / 4);
        this.play(this.doc);
        return false;
      }
    }
    return true;
  }
}

function sampleOf<Sample>(samples: Sample[], time: number): Sample {
  return samples[Math.min(Math.floor(time / STEP + NEARLY), samples.length - 1)];
}
