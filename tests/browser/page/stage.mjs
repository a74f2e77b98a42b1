// A small scene with a renderer, a camera and a particle engine.
import * as THREE from 'three';
import { EffectLoader, ParticleRenderer } from 'emberwake/three';
import { pictureOf } from './pictures.mjs';

export const STEP = 1 / 60;
const cleanups = [];
const sharedRenderers = new Map();

/** Runs a test's work, and frees the stages it made. */
export async function tidily(work) {
  try {
    return await work();
  } finally {
    for (const cleanup of cleanups.splice(0).toReversed()) cleanup();
  }
}

async function makeRenderer(isWebGpu, options) {
  if (!isWebGpu) return new THREE.WebGLRenderer(options);
  const { WebGPURenderer } = await import('three/webgpu');
  const renderer = await new WebGPURenderer({ alpha: false, ...options }).init();
  if (!renderer.backend.isWebGPUBackend && !options?.forceWebGL) throw new Error('WebGPU is not available');
  return renderer;
}

/** Starting a renderer is slow, so stages share one unless they give it options. */
async function rendererFor(isWebGpu, options) {
  if (!options) {
    if (!sharedRenderers.has(isWebGpu)) sharedRenderers.set(isWebGpu, await makeRenderer(isWebGpu));
    return sharedRenderers.get(isWebGpu);
  }
  const renderer = await makeRenderer(isWebGpu, options);
  cleanups.push(() => renderer.dispose());
  return renderer;
}

/** Plays a file with three.quarks, behind as much of `ParticleRenderer`'s face as a stage needs. */
async function quarksEngine(scene) {
  const { BatchedRenderer, QuarksLoader, QuarksUtil } = await import('three.quarks');
  const batches = new BatchedRenderer();
  let hasStarted = false;
  return Object.assign(batches, {
    async load(file) {
      const root = await new Promise((loaded) => new QuarksLoader().parse(structuredClone(file), loaded));
      scene.add(root);
      root.updateMatrixWorld(true);
      QuarksUtil.addToBatchRenderer(root, batches);
    },
    advance(steps) {
      // Its first update takes two steps.
      for (let step = hasStarted ? 0 : 1; step < steps; step++) batches.update(STEP);
      hasStarted = true;
    },
  });
}

/**
 * `backend` is 'webgl', 'webgpu' or 'quarks'. The camera looks along -Z from z = 5; a `flat` one is orthographic and
 * sees from -2 to 2 upwards. `linear` turns off the conversion to sRGB. `gpu` makes a `GpuSimulation` of the renderer.
 */
export async function stage(backend, settings = {}) {
  const { width = 64, height = 64, flat, linear, background = [0, 0, 0], options, gpu, ...particleOptions } = settings;
  const renderer = await rendererFor(backend === 'webgpu', options);
  const scene = new THREE.Scene();
  if (background) scene.background = new THREE.Color(...background);
  const aspect = width / height;
  const camera = flat
    ? new THREE.OrthographicCamera(-2 * aspect, 2 * aspect, 2, -2, 0.5, 20)
    : new THREE.PerspectiveCamera(45, aspect, 0.5, 20);
  camera.position.z = 5;
  const isQuarks = backend === 'quarks';
  const Engine = backend === 'webgpu' ? (await import('emberwake/webgpu')).ParticleRenderer : ParticleRenderer;
  const particles = isQuarks
    ? await quarksEngine(scene)
    : new Engine({ seed: 1, gpu: gpu?.(renderer), ...particleOptions });
  if (!isQuarks) cleanups.push(() => particles.dispose());
  scene.add(particles);
  renderer.setSize(width, height);
  renderer.outputColorSpace = linear ? THREE.LinearSRGBColorSpace : THREE.SRGBColorSpace;
  // Before three.js 0.152.
  if (Number(THREE.REVISION) < 152) renderer.outputEncoding = linear ? THREE.LinearEncoding : THREE.sRGBEncoding;

  const self = {
    renderer,
    scene,
    camera,
    particles,
    load: async (file) => (isQuarks ? particles.load(file) : particles.play(await new EffectLoader().parseAsync(file))),
    /** Puts the camera there, looking at the origin. */
    lookFrom(x, y, z) {
      camera.position.set(x, y, z);
      camera.lookAt(0, 0, 0);
    },
    advance(steps = 1) {
      if (isQuarks) particles.advance(steps);
      else for (let step = 0; step < steps; step++) particles.update(STEP, camera);
      return self;
    },
    /** WebGPURenderer does some work once per animation frame, so each picture waits for a new one. */
    async draw(behind) {
      if (backend === 'webgpu') await new Promise(requestAnimationFrame);
      renderer.render(scene, camera);
      return pictureOf(renderer.domElement, behind);
    },
    /** Gives soft particles the depth of what is in the scene now. */
    captureDepth() {
      const target = new (THREE.RenderTarget ?? THREE.WebGLRenderTarget)(width, height, {
        depthTexture: new THREE.DepthTexture(width, height),
      });
      particles.visible = false;
      renderer.setRenderTarget(target);
      renderer.render(scene, camera);
      renderer.setRenderTarget(null);
      particles.visible = true;
      if (isQuarks) particles.setDepthTexture(target.depthTexture);
      else particles.depthTexture = target.depthTexture;
    },
  };
  return self;
}

/** The description of one white particle that stands still at its emitter. */
export function still(description = {}) {
  const once = { looping: false, emissionOverTime: 0, emissionBursts: [{ count: 1 }] };
  return { ...once, shape: { type: 'point' }, startSpeed: 0, startLife: 100, startSize: 2, ...description };
}
