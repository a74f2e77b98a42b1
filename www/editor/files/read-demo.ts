// Turns a gallery effect into a document, with what its own code adds: colliders, fields, scenery and motion.
import { Effect, World } from 'emberwake';
import { type Mesh, Object3D, Scene } from 'three';
import type { Demo } from '../../stage/demo';
import { type Json, rounded } from '../model/json';
import type { Preview } from '../model/preview';
import type { Work } from '../model/session';
import { trianglesIn } from './triangles';
import { plainGeometry } from './library';
import { workFrom } from './read-effect';

const USUAL_LENGTH = 10;

function propsOf(objects: Object3D[]): Json | undefined {
  if (objects.length === 0) return undefined;
  const root = new Object3D().add(...objects);
  root.traverse((object) => {
    const mesh = object as Mesh;
    if (mesh.isMesh) mesh.geometry = plainGeometry(mesh.geometry);
  });
  root.updateMatrixWorld();
  const { metadata: _, ...assets } = root.toJSON();
  return JSON.parse(JSON.stringify(assets, (key, value) => (key === 'array' ? value.map(rounded) : value))) as Json;
}

/** Runs the demo's own code in a world of its own, and notes what it does. */
function observe(demo: Demo, effect: Effect, length: number, notes: Set<string>): Partial<Preview> {
  const world = new World({ maxParticles: 1 });
  const [scene, anchor] = [new Scene(), new Object3D()];
  const playback = world.play(effect, { autoDispose: false });
  const found = { colliders: [] as Json[], fields: [] as Json[] };
  const stand = (list: Json[]) => (description: object) => {
    const { geometry, ...rest } = description as Json;
    const plain = (_: string, value: { toArray?(): number[] }): unknown =>
      ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : (value?.toArray?.() ?? value);
    const triangles = geometry && trianglesIn(geometry as Mesh['geometry']);
    list.push(JSON.parse(JSON.stringify({ ...rest, triangles }, plain)));
    const moves = (): unknown =>
      notes.add("In the gallery, code moves this effect's colliders or fields. Here they stand.");
    return { set: moves, teleport: moves, dispose: moves };
  };
  Object.assign(world, { addCollider: stand(found.colliders), addField: stand(found.fields) });
  try {
    const spawn = (): unknown => notes.add('The gallery plays this effect many times over. Here it plays once.');
    const animate = demo.setUp?.({ scene, world, anchor, playback, spawn });
    const recording = { poses: [] as number[][], parameters: {} as Record<string, unknown[]> };
    for (let step = 0; step <= (animate ? length / world.step : 0); step++) {
      animate?.(step * world.step, world.step);
      recording.poses.push([...anchor.position, ...anchor.quaternion].map(rounded));
      for (const { name } of effect.parameters) (recording.parameters[name] ??= []).push(playback.get(name));
    }
    if (animate)
      notes.add(
        "The gallery's code was recorded: it moves the effect and sets its parameters as before. Other things that it animates stand still.",
      );
    if (playback.mesh) notes.add('In the gallery, code gives this effect a mesh. Here it gets a stand-in.');
    const props = {
      standing: propsOf(scene.children.filter((child) => child !== anchor)),
      riding: propsOf([...anchor.children]),
    };
    return { ...found, props, recording, motion: 'recorded' };
  } finally {
    world.dispose();
  }
}

export function readDemo(demo: Demo, name: string): Work {
  const notes = new Set<string>();
  const isData = (behavior: unknown): boolean => typeof behavior === 'object' && (behavior as Json).type !== 'Script';
  const emitters = demo.emitters.map((emitter) => {
    if (emitter.behaviors?.every(isData) === false) notes.add('A file cannot hold code, so its scripts were left out.');
    return { ...emitter, behaviors: emitter.behaviors?.filter(isData) };
  });
  if (demo.draw)
    notes.add('The gallery draws this effect as points, with a shader of its own. Here it is drawn as sprites.');
  const effect = new Effect(emitters);
  const length = demo.length ?? USUAL_LENGTH;
  const preview = {
    ...observe(demo, effect, length, notes),
    length,
    camera: demo.camera,
    background: demo.sky?.[0],
    bloom: demo.plain ? 0 : 0.14,
    ground: 'none',
    ambientLight: 0,
    sunLight: 0,
    maxParticles: demo.draw && 1_000_000,
  };
  const work = workFrom(effect, name, preview, [...notes]);
  effect.dispose();
  return work;
}
