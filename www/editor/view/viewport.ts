// Keeps the picture in step with the document and the clock. While paused, it draws only when something has changed.
import {
  ACESFilmicToneMapping,
  HalfFloatType,
  type Mesh,
  NoToneMapping,
  PerspectiveCamera,
  Vector2,
  WebGLRenderTarget,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import { create, formatCount, prefersStillness } from '../../dom';
import { BLOOM } from '../../stage/backend';
import { clamp, sharing } from '../model/json';
import type { CameraPlace } from '../model/preview';
import * as session from '../model/session';
import { Signal } from '../model/signal';
import { rehearse } from './framing';
import { Handles, tool } from './handles';
import { Player, STEP } from './player';
import { StageSet } from './set';
import { judge } from './verdict';

const MAX_PIXEL_RATIO = 1.5;
const LONGEST_FRAME = 0.1;
/** The simulation's share of a frame while it seeks. */
const SLICE_MS = 30;
/** A seek toward an older edit is given up after this long. Until then a drag still gets its pictures. */
const PATIENCE_MS = 300;

export const time = new Signal(0);
export const paused = new Signal(prefersStillness);
export const speed = new Signal(1);
export const warnings = new Signal<string[]>([]);
export const figures = new Signal({ particles: 0, milliseconds: 0, drawCalls: 0, reason: '' });

export class Viewport {
  readonly element = create('div', {
    className: 'picture',
    tabIndex: 0,
    role: 'application',
    ariaLabel: 'Viewport',
    ariaBusy: 'true',
  });
  readonly renderer = new WebGLRenderer({ antialias: true });
  readonly camera = new PerspectiveCamera(40);
  readonly set = new StageSet();
  readonly player = new Player(this.camera, () => this.redraw());
  /** While a recorder has it, it leaves the player and the canvas alone. */
  isLent = false;
  readonly #composer = new EffectComposer(
    this.renderer,
    new WebGLRenderTarget(1, 1, { type: HalfFloatType, samples: 4 }),
  );
  readonly #bloom = new UnrealBloomPass(new Vector2(1, 1), 0, BLOOM.radius, BLOOM.threshold);
  readonly #orbit: OrbitControls;
  readonly #handles: Handles;
  #isRequested = false;
  #previousFrameAt: number | undefined;
  /** When the seek that is under way began. */
  #seekingSince: number | undefined;
  #seekTarget = 0;

  constructor() {
    const canvas = this.renderer.domElement;
    const layer = create('div', { className: 'handles' });
    const redraw = (): void => this.redraw();
    this.element.append(canvas, layer);
    this.renderer.shadowMap.enabled = true;
    this.set.scene.add(this.player.root);
    for (const pass of [new RenderPass(this.set.scene, this.camera), this.#bloom, new OutputPass()])
      this.#composer.addPass(pass);

    this.#handles = new Handles(canvas, layer, this.camera);
    this.#handles.gizmo.addEventListener('axis-changed', redraw);
    this.#handles.gizmo.addEventListener('dragging-changed', ({ value }) => (this.#orbit.enabled = !value));
    this.#orbit = new OrbitControls(this.camera, canvas);
    this.#orbit.listenToKeyEvents(this.element);
    this.#orbit.addEventListener('change', () => {
      session.camera.value = { from: this.camera.position.toArray(), at: this.#orbit.target.toArray() };
    });
    canvas.addEventListener('webglcontextrestored', redraw);
    new ResizeObserver(() => this.fit()).observe(this.element);

    session.onCheck((doc) => this.player.prepare(doc));
    session.openings.subscribe(() => this.#begin());
    for (const signal of [session.history, session.selection, session.camera, tool, time]) signal.subscribe(redraw);
    paused.subscribe(() => {
      this.#previousFrameAt = undefined;
      if (paused.value) this.seek(Math.ceil(time.value / STEP - 1e-6) * STEP);
      else if (time.value >= session.currentDoc().preview.length) time.value = 0;
      redraw();
    });
  }

  #begin(): void {
    const doc = session.currentDoc();
    this.player.particleCap = Infinity;
    this.#seekingSince = undefined;
    const { place, fullestAt } = rehearse(this.player.prepare(doc), doc, this.camera);
    session.camera.value ??= place;
    this.seek(paused.value ? fullestAt : 0);
  }

  frame(): void {
    const doc = session.currentDoc();
    session.camera.value = rehearse(this.player.prepare(doc), doc, this.camera).place;
  }

  /** To the nearest step. */
  seek(seconds: number): void {
    time.value = clamp(Math.round(seconds / STEP) * STEP, 0, session.currentDoc().preview.length);
  }

  step(steps: number): void {
    paused.value = true;
    this.seek(time.value + steps * STEP);
  }

  resize(width: number, height: number, pixelRatio = 1): void {
    this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    this.#composer.setSize(this.renderer.domElement.width, this.renderer.domElement.height);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  fit(): void {
    const { clientWidth, clientHeight } = this.element;
    if (this.isLent || clientWidth === 0 || clientHeight === 0) return;
    this.resize(clientWidth, clientHeight, Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    this.redraw();
  }

  redraw(): void {
    if (paused.value) this.element.ariaBusy = 'true';
    if (this.#isRequested) return;
    this.#isRequested = true;
    requestAnimationFrame((now) => {
      let isDone = true;
      try {
        isDone = this.isLent || !session.history.value || this.#tick(now);
      } catch (error) {
        paused.value = true;
        session.complain(error);
      }
      this.#isRequested = false;
      this.element.ariaBusy = String(!isDone || this.player.effects.isLoading);
      if (!isDone || !paused.value) this.redraw();
    });
  }

  #advanceClock(now: number): void {
    const { length, loop } = session.currentDoc().preview;
    const elapsed = Math.min((now - (this.#previousFrameAt ?? now)) / 1000, LONGEST_FRAME);
    const next = time.value + elapsed * speed.value;
    time.value = next < length ? next : loop ? 0 : length;
    if (next >= length && !loop) paused.value = true;
  }

  /** False if the picture is still behind. */
  #tick(now: number): boolean {
    const { player } = this;
    const doc = session.currentDoc();
    if (this.#seekingSince === undefined && !paused.value) this.#advanceClock(now);
    this.#previousFrameAt = now;
    if (this.#seekingSince === undefined || now - this.#seekingSince > PATIENCE_MS) {
      if (player.doc !== doc) player.play(doc);
      if (time.value > doc.preview.length) this.seek(doc.preview.length);
      this.#seekTarget = time.value;
      this.#seekingSince = now;
    }
    this.#aim(session.camera.value!);
    if (!player.reach(this.#seekTarget, SLICE_MS)) return false;
    this.#seekingSince = undefined;
    // Sorting follows the camera, which may have moved while no time passed.
    if (paused.value) player.particles.update(0, this.camera);
    if (player.effects.isLoading) return true;

    const reason = this.draw(doc.preview.bloom);
    this.#drawHandles();
    let drawCalls = 0;
    player.particles.traverseVisible((object) => (drawCalls += Number((object as Mesh).isMesh === true)));
    figures.value = { particles: player.node.count, milliseconds: player.stepMilliseconds, drawCalls, reason };
    const cap = Math.min(player.particleCap, doc.preview.maxParticles);
    const capped =
      player.node.count >= cap ? [`The preview holds ${formatCount(cap)} particles, and drops further births.`] : [];
    warnings.value = sharing(warnings.value, [...player.effects.warnings, ...player.node.effect.warnings, ...capped]);
    return player.doc === doc && this.#seekTarget === time.value;
  }

  #aim({ from, at }: CameraPlace): void {
    const { camera } = this;
    const distance = camera.position.fromArray(from).distanceTo(this.#orbit.target.fromArray(at)) || 1;
    camera.lookAt(this.#orbit.target);
    Object.assign(camera, { near: distance / 100, far: distance * 200 }).updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.set.show(session.currentDoc().preview, distance);
  }

  /** Returns why no particle shows, if none does. */
  draw(bloom: number): string {
    const { renderer, player, camera } = this;
    const { reason = '', isTooHeavy } = judge(player.node, player.doc, camera, renderer.domElement.height);
    player.particles.visible = !isTooHeavy;
    renderer.toneMapping = bloom > 0 ? ACESFilmicToneMapping : NoToneMapping;
    this.#bloom.strength = bloom;
    if (bloom > 0) this.#composer.render();
    else renderer.render(this.set.scene, camera);
    return reason;
  }

  #drawHandles(): void {
    const { renderer, player } = this;
    player.anchor.updateMatrix();
    this.#handles.update(session.currentDoc(), player.anchor.matrix);
    renderer.autoClear = false;
    renderer.clearDepth();
    renderer.render(this.#handles.scene, this.camera);
    renderer.autoClear = true;
  }
}
