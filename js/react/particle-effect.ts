'use client';
import { type ThreeElements, useLoader } from '@react-three/fiber';
import {
  type ReactNode,
  type Ref,
  createElement,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { Group } from 'three';
import type { ColorLike } from '../core/description.js';
import type { Effect } from '../core/effect.js';
import { EffectLoader } from '../three/loader.js';
import type { EffectNode } from '../three/node.js';
import { useParticles } from './provider.js';

/** Props of {@link ParticleEffect}. All others go to the group that places it. */
export type ParticleEffectProps = Omit<ThreeElements['group'], 'ref'> & {
  /** An effect, or the URL of a file, which suspends while it loads. */
  effect: Effect | string;
  /** The playing node, for `restart`, `seek`, `emitter` and the rest. */
  ref?: Ref<EffectNode | null>;
  seed?: number;
  paused?: boolean;
  timeScale?: number;
  rateScale?: number;
  sizeScale?: number;
  tint?: ColorLike;
  /** On unmount, lets the live particles finish instead of removing them. */
  playOut?: boolean;
  onEnd?: () => void;
};

/** Loads an effect file under Suspense, once per URL. */
export function useEffectFile(url: string): Effect {
  return useLoader(EffectLoader, url);
}

/** Plays an effect for as long as it is mounted. */
export function ParticleEffect(props: ParticleEffectProps): ReactNode {
  const { effect } = props;
  return typeof effect === 'string'
    ? createElement(Loaded, { ...props, effect })
    : createElement(Playing, { ...props, effect });
}

function Loaded(props: ParticleEffectProps & { effect: string }): ReactNode {
  return createElement(Playing, { ...props, effect: useEffectFile(props.effect) });
}

function Playing(props: ParticleEffectProps & { effect: Effect }): ReactNode {
  const { effect, ref, seed, paused, timeScale, rateScale, sizeScale, tint, playOut, onEnd, ...groupProps } = props;
  const particles = useParticles();
  const group = useRef<Group>(null);
  const latest = useRef({ playOut, onEnd });
  const [node, setNode] = useState<EffectNode | null>(null);
  useLayoutEffect(() => void (latest.current = { playOut, onEnd }));

  useEffect(() => {
    // StrictMode can run this again between the provider's disposal and its next renderer.
    if (particles.world.engine.disposed) return undefined;
    const played = particles.play(effect, { parent: group.current!, seed, autoDispose: false });
    const stopListening = played.on('end', () => latest.current.onEnd?.());
    setNode(played);
    return () => {
      stopListening();
      if (!latest.current.playOut || played.finished) return played.dispose();
      // React has taken the group out of the scene by now, but the node still knows where it was.
      played.matrixWorld.decompose(played.position, played.quaternion, played.scale);
      played.removeFromParent().detach();
    };
  }, [particles, effect, seed]);

  useControl(node, paused, (live, value) => (value ? live.pause() : live.resume()));
  useControl(node, timeScale, (live, value = 1) => (live.timeScale = value));
  useControl(node, rateScale, (live, value = 1) => (live.rateScale = value));
  useControl(node, sizeScale, (live, value = 1) => (live.sizeScale = value));
  useControl(node, tint, (live, value = 0xffffff) => (live.tint = value));
  useImperativeHandle<EffectNode | null, EffectNode | null>(ref, () => node, [node]);
  return createElement('group', { ...groupProps, ref: group });
}

/** Applies a prop when it changes, and leaves what was set through the ref alone in between. */
function useControl<Value>(
  node: EffectNode | null,
  value: Value,
  apply: (node: EffectNode, value: Value) => unknown,
): void {
  useLayoutEffect(() => {
    if (node && !node.instance.disposed) apply(node, value);
  }, [node, value]);
}
