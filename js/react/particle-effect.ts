'use client';
import { type ThreeElements, useLoader } from '@react-three/fiber';
import {
  type ReactElement,
  type ReactNode,
  type Ref,
  type RefObject,
  createElement,
  forwardRef,
  useEffect,
  useInsertionEffect,
  useLayoutEffect,
  useRef,
  version,
} from 'react';
import type { Group } from 'three';
import type { ColorLike, Effect, MeshLike, ParameterValues, RateFalloff, WhenUnseen } from '../core/index.js';
import type { Processor } from '../three/gpu.js';
import { EffectLoader } from '../three/loader.js';
import type { EffectNode } from '../three/node.js';
import { useParticles } from './provider.js';

type NodeRef = Ref<EffectNode | null>;

/** Props of {@link ParticleEffect}. All others go to the group that places it. */
export type ParticleEffectProps = Omit<ThreeElements['group'], 'ref'> & {
  /** An effect, or the URL of a file, which suspends while it loads. */
  effect: Effect | string;
  /** The playing node, for `restart`, `seek`, `emitter` and the rest. */
  ref?: Ref<EffectNode | null>;
  seed?: number;
  /** Whether its scale multiplies its speeds and forces too. A change starts a new play. */
  scaleMotion?: boolean;
  /** Where it is simulated, given a provider with a `gpu`. A change starts a new play. */
  on?: Processor;
  paused?: boolean;
  timeScale?: number;
  rateScale?: number;
  sizeScale?: number;
  tint?: ColorLike;
  /** Values for the effect's parameters. One that is taken away goes back to its default. */
  parameters?: ParameterValues;
  /** A change of `effect` keeps the particles, as `setEffect` does, instead of starting over. */
  keepParticles?: boolean;
  /** What its `mesh` shapes bear particles on, or a ref to that. */
  mesh?: MeshLike | { readonly current: MeshLike | null } | null;
  whenUnseen?: WhenUnseen;
  rateFalloff?: RateFalloff | null;
  priority?: number;
  /** On unmount, lets the live particles finish instead of removing them. */
  playOut?: boolean;
  onEnd?: () => void;
};

/** Loads an effect file under Suspense, once per URL. */
export function useEffectFile(url: string): Effect {
  return useLoader(EffectLoader, url);
}

/** React 18 keeps a prop named `ref` for itself, so within this file it has another name. */
type InnerProps<Given> = Omit<ParticleEffectProps, 'ref' | 'effect'> & { effect: Given; nodeRef?: NodeRef };

function EffectWithRef(props: Omit<ParticleEffectProps, 'ref'>, nodeRef?: NodeRef): ReactElement {
  const { effect } = props;
  return typeof effect === 'string'
    ? createElement(Loaded, { ...props, effect, nodeRef })
    : createElement(Playing, { ...props, effect, nodeRef });
}

function EffectWithRefProp({ ref, ...props }: ParticleEffectProps): ReactElement {
  return EffectWithRef(props, ref);
}

/** Plays an effect for as long as it is mounted. */
export const ParticleEffect = (
  version.startsWith('18.') ? /* @__PURE__ */ forwardRef(EffectWithRef) : EffectWithRefProp
) as (props: ParticleEffectProps) => ReactElement;

function Loaded(props: InnerProps<string>): ReactNode {
  return createElement(Playing, { ...props, effect: useEffectFile(props.effect) });
}

function Playing(props: InnerProps<Effect>): ReactNode {
  const { effect, nodeRef, seed, scaleMotion, on, keepParticles, playOut, onEnd, ...controls } = props;
  const { whenUnseen, rateFalloff, priority, ...rest } = controls;
  const { paused, timeScale, rateScale, sizeScale, tint, parameters, mesh, ...groupProps } = rest;
  const particles = useParticles();
  const group = useRef<Group>(null);
  const node = useRef<EffectNode>(null);
  const latest = useRef({ playOut, onEnd });
  useLayoutEffect(() => void (latest.current = { playOut, onEnd }));

  const play = [particles, keepParticles || effect, seed, scaleMotion, on];
  useEffect(() => {
    // StrictMode can run this again between the provider's disposal and its next renderer.
    if (particles.world.disposed) return undefined;
    const played = (node.current = particles.play(effect, {
      parent: group.current!,
      seed,
      scaleMotion,
      on,
      autoDispose: false,
    }));
    const stopListening = played.on('end', () => latest.current.onEnd?.());
    return () => {
      node.current = null;
      stopListening();
      // StrictMode ends a play before its first step, and playing that out would run its prewarm.
      const isUnderWay = !played.finished && (played.time > 0 || played.count > 0);
      if (!latest.current.playOut || !isUnderWay) return played.dispose();
      // Its group may have left the scene by now, but the node still knows where it was.
      played.matrixWorld.decompose(played.position, played.quaternion, played.scale);
      played.removeFromParent().detach();
    };
  }, play);

  // Fiber 8 disposes all that it finds under a group that it removes, so the node leaves first. Only this kind of effect
  // ends ahead of that, and is left alone by Suspense.
  useInsertionEffect(
    () => () => {
      const played = node.current;
      if (played && latest.current.playOut && !played.finished) particles.attach(played);
      else played?.removeFromParent();
    },
    [particles],
  );

  // These run in one go with the play, so no frame comes before its props, and a parent's effects find the ref set.
  useControl(node, play, effect, (live, value) => live.setEffect(value));
  useParameters(node, parameters);
  useControl(node, play, paused, (live, value) => (value ? live.pause() : live.resume()));
  useControl(node, play, timeScale, (live, value = 1) => (live.timeScale = value));
  useControl(node, play, rateScale, (live, value = 1) => (live.rateScale = value));
  useControl(node, play, sizeScale, (live, value = 1) => (live.sizeScale = value));
  useControl(node, play, tint, (live, value = 0xffffff) => (live.tint = value));
  // After every render, since a ref does not say when it changes.
  const givenMesh = useRef<unknown[]>([]);
  useEffect(() => {
    const object = (mesh && 'current' in mesh ? mesh.current : mesh) ?? null;
    const [earlierNode, earlierObject] = givenMesh.current;
    const isNew = node.current === earlierNode ? object !== earlierObject : object !== null;
    givenMesh.current = [node.current, object];
    if (isNew && node.current && !node.current.instance.disposed) node.current.mesh = object;
  });
  useControl(node, play, whenUnseen, (live, value) => (live.whenUnseen = value));
  // By its text, since an object that is written in place is a new one on every render.
  useControl(node, play, JSON.stringify(rateFalloff), (live) => (live.rateFalloff = rateFalloff));
  useControl(node, play, priority, (live, value = 0.5) => (live.priority = value));
  useEffect(() => (node.current && nodeRef ? fillRef(nodeRef, node.current) : undefined), [...play, nodeRef]);
  return createElement('group', { ...groupProps, ref: group });
}

/** Applies a prop when it changes, and leaves what was set through the ref alone in between. */
function useControl<Value>(
  node: RefObject<EffectNode | null>,
  play: unknown[],
  value: Value,
  apply: (node: EffectNode, value: Value) => unknown,
): void {
  useEffect(() => {
    if (node.current && !node.current.instance.disposed) apply(node.current, value);
  }, [...play, value]);
}

/** Sets the values that differ from the previous render's, or that a new play or effect lacks. */
function useParameters(node: RefObject<EffectNode | null>, values: ParameterValues = {}): void {
  const applied = useRef<{ node?: EffectNode; effect?: Effect; values: ParameterValues }>({ values: {} });
  useEffect(() => {
    const live = node.current;
    if (!live || live.instance.disposed) return;
    const before = applied.current;
    const isSame = before.node === live && before.effect === live.effect;
    for (const { name, default: initial } of live.effect.parameters) {
      if (values[name] === undefined && before.values[name] !== undefined) live.set(name, initial);
    }
    for (const [name, value] of Object.entries(values)) {
      if (value !== undefined && !(isSame && value === before.values[name])) live.set(name, value);
    }
    applied.current = { node: live, effect: live.effect, values };
  });
}

/** Returns the function that empties it again. */
function fillRef(ref: NonNullable<NodeRef>, node: EffectNode): () => void {
  if (typeof ref !== 'function') {
    ref.current = node;
    return () => void (ref.current = null);
  }
  const cleanup = ref(node);
  return typeof cleanup === 'function' ? cleanup : () => void ref(null);
}
