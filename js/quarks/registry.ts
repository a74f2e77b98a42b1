// The shapes and behaviours that a file may name.
import * as behaviors from './behaviors.js';
import { tellOnce, unsupported } from './notices.js';
import { declaredKind } from './part.js';
import { ApplySequences } from './sequences.js';
import * as shapes from './shapes.js';
import type {
  Behavior,
  BehaviorPlugin,
  EmitterShape,
  EmitterShapePlugin,
  IParticleSystem,
  JsonMetaData,
  ParameterPair,
  Plugin,
  ShapeJSON,
  Untyped,
} from './types.js';

function entriesOf(exported: object): Untyped {
  const classes = Object.values(exported).filter((Class) => Class.fromJSON && declaredKind(Class.prototype));
  const entries = classes.map((Class) => {
    const { name, keys, fields } = declaredKind(Class.prototype);
    const params = keys.map((key, index): ParameterPair => [key, fields[index].types]);
    return [name, { type: name, constructor: Class, params, loadJSON: Class.fromJSON }];
  });
  return Object.fromEntries(entries);
}

/** How the loader reads each type of shape. Add your own to it. */
export const EmitterShapes: { [type: string]: EmitterShapePlugin } = entriesOf(shapes);

/** How the loader reads each type of behaviour. Add your own to it. */
export const BehaviorTypes: { [type: string]: BehaviorPlugin } = entriesOf(behaviors);
BehaviorTypes.EmitSubParticleSystem.params = [
  ['particleSystem', ['self']],
  ['useVelocityAsBasis', ['boolean']],
  ['subParticleSystem', ['particleSystem']],
  ['mode', ['number']],
  ['emitProbability', ['number']],
];

/** Reads a shape. It throws if the type is unknown. */
export function EmitterFromJSON(json: ShapeJSON, meta: JsonMetaData): EmitterShape {
  if (Object.hasOwn(EmitterShapes, json.type)) return EmitterShapes[json.type].loadJSON(json, meta);
  return unsupported(`the shape ${JSON.stringify(json.type)}`, 'add an entry for your class to EmitterShapes');
}

/** Reads a behaviour. One of an unknown type is skipped with a warning. */
export function BehaviorFromJSON(json: Untyped, system: IParticleSystem): Behavior | null {
  if (Object.hasOwn(BehaviorTypes, json.type)) return BehaviorTypes[json.type].loadJSON(json, system);
  if (json.type === 'ApplySequences') return ApplySequences.fromJSON(json);
  const isCollision = json.type === 'ApplyCollision';
  if (isCollision && behaviors.getPhysicsResolver()) return behaviors.ApplyCollision.fromJSON(json);
  const remedy = isCollision ? 'call setPhysicsResolver first' : 'add an entry for your class to BehaviorTypes';
  tellOnce(`The behaviour ${JSON.stringify(json.type)} was skipped; ${remedy}`);
  return null;
}

/** Always empty. */
export const Plugins: Plugin[] = [];

/** It is built in, so loading it does nothing. */
export const MeshSurfaceEmitterPlugin: Plugin = {
  id: 'three.quarks',
  initialize() {},
  emitterShapes: [EmitterShapes.mesh_surface],
  behaviors: [],
};

/** Throws for any plugin but {@link MeshSurfaceEmitterPlugin}. */
export function loadPlugin(plugin: Plugin): void {
  if (plugin === MeshSurfaceEmitterPlugin) return;
  unsupported(
    `plugins, such as ${JSON.stringify(plugin?.id)}`,
    'give its behaviours and shapes to a ParticleSystem yourself, or for files add them to BehaviorTypes and EmitterShapes',
  );
}

/** No plugin is ever loaded, so there is nothing to do. */
export function unloadPlugin(_id: string): void {}

/** Throws. It stands for each class of the node graphs of three.quarks. */
export class NodeGraph {
  [member: string]: Untyped;

  constructor(..._arguments: unknown[]) {
    unsupported(
      'node graphs (NodeGraph, NodeVFX, NodeParticle)',
      'use a ParticleSystem, with a Behavior of your own for what the built-in ones lack',
    );
  }
}
