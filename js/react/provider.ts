'use client';
import { useFrame, useStore } from '@react-three/fiber';
import {
  Fragment,
  type ReactNode,
  createContext,
  createElement,
  use,
  useEffect,
  useLayoutEffect,
  useState,
} from 'react';
import type { Texture } from 'three';
import { type WasmSource, init, isReady } from '../core/index.js';
import type { BatchedRenderer, ParticleRendererOptions } from '../three/batched-renderer.js';
import { ParticleRenderer } from '../three/particle-renderer.js';

/** Props of {@link ParticleProvider}. Changing `renderer`, `seed`, `step` or `maxParticles` starts a new world. */
export interface ParticleProviderProps extends ParticleRendererOptions {
  children?: ReactNode;
  /** For `WebGPURenderer`, pass the `ParticleRenderer` of `emberwake/webgpu`. */
  renderer?: new (options: ParticleRendererOptions) => BatchedRenderer;
  depthTexture?: Texture | null;
  /** What to pass to `init`, which loads it once. */
  wasm?: WasmSource;
}

const Particles = /* @__PURE__ */ createContext<BatchedRenderer | undefined>(undefined);

/** The renderer of the nearest {@link ParticleProvider}: for `play`, and for its `world`. */
export function useParticles(): BatchedRenderer {
  const particles = use(Particles);
  if (!particles) throw new Error('useParticles and ParticleEffect need a <ParticleProvider> above them; add one');
  return particles;
}

function Stepper({ particles }: { particles: BatchedRenderer }): ReactNode {
  useFrame(({ camera }, seconds) => {
    if (!particles.world.disposed) particles.update(Math.max(seconds, 0), camera);
  });
  // Particles follow in the same frame only if they step after the callbacks that move things. Asking useFrame for a
  // priority above 0 would turn off automatic rendering, so the subscription just made is moved back instead.
  const store = useStore();
  useLayoutEffect(() => {
    const own = store.getState().internal.subscribers?.findLast(({ priority }) => priority === 0);
    if (own) own.priority = Number.MIN_VALUE;
  }, [store]);
  return createElement('primitive', { object: particles });
}

/**
 * Loads the wasm module, owns a `ParticleRenderer` and updates it on every frame. Put it inside a `<Canvas>`.
 * Its children mount once the renderer exists, so on a server it renders nothing.
 */
export function ParticleProvider(props: ParticleProviderProps): ReactNode {
  const { children, renderer: Renderer = ParticleRenderer, seed, step, maxParticles, wasm } = props;
  const { sort = false, cull = false, depthTexture = null } = props;
  const [particles, setParticles] = useState<BatchedRenderer>();
  const [failure, setFailure] = useState<unknown>();

  // Not a layout effect: Suspense runs those again whenever it hides and shows the tree, which would end the world.
  useEffect(() => {
    let made: BatchedRenderer | undefined;
    let isMounted = true;
    const start = (): void => {
      if (isMounted) setParticles((made = new Renderer({ seed, step, maxParticles })));
    };
    if (isReady()) start();
    else init(wasm).then(start).catch(setFailure);
    return () => {
      isMounted = false;
      made?.dispose();
    };
  }, [Renderer, seed, step, maxParticles]);

  useLayoutEffect(() => {
    if (particles) Object.assign(particles, { sort, cull, depthTexture });
  }, [particles, sort, cull, depthTexture]);

  if (failure) throw failure;
  if (!particles) return null;
  const content = createElement(Fragment, { key: particles.uuid }, createElement(Stepper, { particles }), children);
  return createElement(Particles, { value: particles }, content);
}
