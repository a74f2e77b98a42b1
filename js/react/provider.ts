'use client';
import { useFrame, useStore, useThree } from '@react-three/fiber';
import {
  type ReactElement,
  type ReactNode,
  createContext,
  createElement,
  useContext,
  useEffect,
  useLayoutEffect,
  useMemo,
  useReducer,
  useRef,
  useState,
} from 'react';
import type { Camera, Texture } from 'three';
import { type WasmSource, init, isReady } from '../core/index.js';
import type { BatchedRenderer, ParticleRendererOptions } from '../three/batched-renderer.js';
import { ParticleRenderer } from '../three/particle-renderer.js';
import { beforeRender } from './before-render.js';
import { Stages, type Store } from './stages.js';

/** Props of {@link ParticleProvider}. Changing `renderer`, `seed`, `step`, `maxParticles`, `lights` or `gpu` starts a new world. */
export interface ParticleProviderProps extends ParticleRendererOptions {
  children?: ReactNode;
  /** For `WebGPURenderer`, pass the `ParticleRenderer` of `emberwake/webgpu`. */
  renderer?: new (options: ParticleRendererOptions) => BatchedRenderer;
  depthTexture?: Texture | null;
  /** What to pass to `init`, which loads it once. */
  wasm?: WasmSource;
}

interface Provided {
  stages: Stages;
  store: Store;
}

const NO_CAMERAS: readonly Camera[] = [];

const Particles = /* @__PURE__ */ createContext<Provided | undefined>(undefined);

/**
 * The renderer of the nearest {@link ParticleProvider}: for `play`, and for its `world`. Inside a portal to another
 * scene, it is the one that the provider keeps for that scene.
 */
export function useParticles(): BatchedRenderer {
  const provided = useContext(Particles);
  if (!provided) throw new Error('useParticles and ParticleEffect need a <ParticleProvider> above them; add one');
  const stage = provided.stages.portalStage(useStore(), provided.store);
  const [, renderAgain] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => {
    if (!stage) return undefined;
    // A frame between the render and its commit finds a portal's renderer unused, and frees it.
    if (stage.particles.world.disposed) renderAgain();
    stage.users++;
    return () => void stage.users--;
  }, [stage]);
  return stage?.particles ?? provided.stages.main;
}

/** Particles follow in the same frame only if they step after the callbacks that move things, so they wait for the render. */
function useSteps({ stages, store }: Provided): void {
  const gl = useThree((state) => state.gl);
  const frame = useRef({ isDue: false, seconds: 0 }).current;
  const step = (): void => {
    if (!frame.isDue) return;
    frame.isDue = false;
    stages.update(frame.seconds, store.getState().camera);
  };
  useFrame((_, seconds) => {
    // The last frame's step is still due if nothing was rendered.
    step();
    frame.isDue = true;
    frame.seconds = Math.max(seconds, 0);
  });
  const onRender = (camera: Camera): void => {
    // Mirrors, contact shadows and the like are drawn while other callbacks have yet to run.
    if (camera === store.getState().camera || !gl.getRenderTarget()) step();
  };
  useLayoutEffect(() => beforeRender(gl, onRender), [gl, stages, store]);
}

/** The part of the provider that needs a canvas. */
function Running({ stages, children }: { stages: Stages; children?: ReactNode }): ReactElement {
  const store = useStore();
  const value = useMemo(() => ({ stages, store }), [stages, store]);
  useSteps(value);
  return createElement(Particles.Provider, { value }, createElement('primitive', { object: stages.main }), children);
}

/**
 * Loads the wasm module, owns a `ParticleRenderer` and updates it on every frame. Put it inside a `<Canvas>`.
 * Its children mount once the renderer exists, so on a server it renders nothing.
 */
export function ParticleProvider(props: ParticleProviderProps): ReactElement | null {
  const { children, renderer: Renderer = ParticleRenderer, seed, step, maxParticles, lights, gpu, wasm } = props;
  const { sort = false, cull = false, sceneDepth = false, depthTexture = null, otherCameras = NO_CAMERAS } = props;
  const { whenUnseen, rateFalloff, budget, whenOrphaned } = props;
  const live = { sort, cull, sceneDepth, depthTexture, otherCameras, whenUnseen, rateFalloff, budget, whenOrphaned };
  const [stages, setStages] = useState<Stages>();
  const [failure, setFailure] = useState<unknown>();

  // Not a layout effect: Suspense runs those again whenever it hides and shows the tree, which would end the world.
  useEffect(() => {
    let made: Stages | undefined;
    let isMounted = true;
    const start = (): void => {
      if (isMounted) setStages((made = new Stages(() => new Renderer({ seed, step, maxParticles, lights, gpu }))));
    };
    if (isReady()) start();
    else init(wasm).then(start).catch(setFailure);
    return () => {
      isMounted = false;
      made?.dispose();
    };
  }, [Renderer, seed, step, maxParticles, lights, gpu]);

  useLayoutEffect(() => {
    if (stages && !stages.main.world.disposed) Object.assign(stages.main, live);
  }, [stages, ...Object.values(live)]);

  if (failure) throw failure;
  return stages ? createElement(Running, { key: stages.main.uuid, stages }, children) : null;
}
