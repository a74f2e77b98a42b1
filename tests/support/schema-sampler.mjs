// Random effects drawn from the JSON Schema, so that a new key meets all the others without a line being added here.
import { readFileSync } from 'node:fs';
import { Effect } from 'emberwake';
import { seededRandom } from './simulation.mjs';

const schema = JSON.parse(readFileSync(new URL(import.meta.resolve('emberwake/schema.json')), 'utf8'));
const EMITTER = schema.properties.emitters.items;
const NUMBERS = [0, 0.05, 0.25, 0.5, 0.5, 1, 1, 2, 5, -1];
const NAMES = ['power', 'aim', 'hue', 'child'];
const PARAMETERS = {
  power: { type: 'number', default: 1 },
  aim: { default: [1, 2, 0] },
  hue: { type: 'color', default: [1, 0.5, 0, 1] },
};
/** Other values of these would leave most plays empty, or are set here. */
const FIXED_KEYS = [
  'name',
  'uuid',
  'parameters',
  'behaviors',
  'onlyUsedByOther',
  'maxParticles',
  'timeline',
  'visible',
];
const MAX_DEPTH = 12;

function isAccepted(emitters, isWanted) {
  try {
    const effect = new Effect(emitters);
    const verdict = isWanted(effect);
    effect.dispose();
    return verdict;
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return false;
  }
}

export class SchemaSampler {
  /** It makes no change that `isWanted(effect)` denies. */
  constructor(seed, isWanted = () => true) {
    this.isWanted = isWanted;
    this.random = seededRandom(seed);
  }

  pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  #sample(node, depth = 0) {
    const inner = (child) => this.#sample(child, depth + 1);
    if (depth > MAX_DEPTH) return undefined;
    if (node.$ref) return inner(schema.definitions[node.$ref.split('/').at(-1)]);
    const choices = node.allOf ?? node.anyOf ?? node.oneOf;
    if (choices) return inner(this.pick(choices));
    if ('const' in node) return node.const;
    if (node.enum) return this.pick(node.enum);
    if (node.type === 'boolean') return this.random() < 0.6;
    if (node.type === 'string') return this.pick(NAMES);
    if (node.type === 'integer') return this.pick([1, 2, 3]);
    if (node.type === 'number') return this.pick(NUMBERS);
    if (Array.isArray(node.items)) return node.items.map(inner);
    if (node.items) return Array.from({ length: node.minItems ?? this.pick([1, 2, 3]) }, () => inner(node.items));
    const properties = Object.entries(node.properties ?? {});
    const isNeeded = (key) => key === 'type' || key === 'name' || node.required?.includes(key);
    const chosen = properties.filter(([key]) => isNeeded(key) || this.random() < 0.5);
    return Object.fromEntries(chosen.map(([key, child]) => [key, inner(child)]));
  }

  /** The emitters with one more key or behaviour, or as they were if that is refused. */
  #vary(emitters) {
    const varied = structuredClone(emitters);
    const emitter = this.pick(varied);
    const roll = this.random();
    const anyKey = this.pick(Object.keys(EMITTER.properties).filter((key) => !FIXED_KEYS.includes(key)));
    const key = roll < 0.25 ? this.pick(['renderMode', 'rendererEmitterSettings', 'shape']) : anyKey;
    if (roll > 0.65) emitter.behaviors.push(this.#sample(EMITTER.properties.behaviors.items));
    else emitter[key] = this.#sample(EMITTER.properties[key]);
    return isAccepted(varied, this.isWanted) ? varied : emitters;
  }

  /** Descriptions of a parent and its sub-emitter: `from`, or plain ones, after so many tries at a change. */
  emitters(tries, from, modes = ['birth', 'death']) {
    const usual = { emissionOverTime: 60, startLife: [0.2, 0.6], maxParticles: 300, parameters: PARAMETERS };
    const link = { type: 'EmitSubParticleSystem', subParticleSystem: 'child', mode: this.pick(modes) };
    let emitters = from ?? [
      { ...usual, name: 'parent', behaviors: [link] },
      { ...usual, name: 'child', behaviors: [], looping: false, duration: 0.1 },
    ];
    for (let attempt = 0; attempt < tries; attempt++) emitters = this.#vary(emitters);
    return emitters;
  }
}
