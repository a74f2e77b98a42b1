// The objects of three.quarks are read through their JSON. That is right for its own classes, and wrong for a game's.
import { type Json, isObject, ownerOf } from '../shared/json.js';
import { Generator } from './generators.js';

/** What three.quarks calls on generators, shapes, behaviours and sequencers. */
const METHODS = ['genValue', 'genColor', 'initialize', 'update', 'frameUpdate', 'transform'];

/** Class names do not outlive a minifier. But only a class whose JSON says it all has a `fromJSON` to read it back. */
function isOwnCode(object: Json, method: string): boolean {
  const owner = ownerOf(object, method);
  const isClass = Object.hasOwn(owner, 'constructor');
  if (!isClass || method in Object.getPrototypeOf(owner)) return true;
  return !(object instanceof Generator || Object.hasOwn(owner.constructor, 'fromJSON'));
}

/** A warning for each part of a description that carries code which `copy`, its plain form, has lost. */
export function lostCode(given: unknown, copy: unknown, path = '', warnings: string[] = []): string[] {
  if (typeof given !== 'object' || !given || typeof copy !== 'object' || !copy || ArrayBuffer.isView(copy))
    return warnings;
  const object = given as Json;
  const method = METHODS.find((name) => typeof object[name] === 'function' && isOwnCode(object, name));
  if (method) {
    warnings.push(`${path} has its own ${method}(), which is never called; it plays as its JSON says. Use a script`);
  }
  if (object.resolver && isObject(copy) && copy.type === 'ApplyCollision') {
    warnings.push(`${path}.resolver is never called; particles collide with what world.addCollider() adds`);
  }
  // Where the object has a pair, its JSON may name the two members.
  Object.entries(copy).forEach(([key, item], place) => {
    // A sequencer's locations are many, and only points.
    if (typeof item !== 'object' || key === 'locations') return;
    const itemPath = Array.isArray(copy) ? `${path}[${key}]` : path ? `${path}.${key}` : key;
    lostCode(object[Array.isArray(given) ? place : key], item, itemPath, warnings);
  });
  return warnings;
}
