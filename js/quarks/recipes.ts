// Systems with equal settings share one compiled effect, and with that its pool.
import { Effect } from '../core/index.js';
import { type Draft, type OwnCode, describe } from './describe.js';
import { type Dial, type DialValue, connect, findDials } from './dials.js';
import type { Member } from './member.js';
import { scriptOf } from './own-code.js';
import { copyOfTape, hashOfTape, record, tapeEquals } from './tape.js';
import type { Untyped } from './types.js';

/** What to play for some settings. */
export interface Recipe {
  effect: Effect;
  /** The values of the effect's parameters. */
  values: [name: string, value: DialValue][];
  /** By member. */
  ownCode: (OwnCode | undefined)[];
  /** It needs the emitter's way between two frames, and not only where that ends. */
  followsWay: boolean;
  /** After this many seconds, where the emitter is no longer matters. */
  placedUntil: number;
  /** `undefined` if it holds the present value of a game's own generator, and is good for one frame only. */
  tape: number[] | undefined;
}

/** Descriptions that differ only in their dials. */
interface Family {
  first: Dial[];
  compiled: number;
  /** The places of the dials that have become parameters. */
  loose: number[];
}

/** A few variants of one effect are compiled as they are, since constants play faster. */
const FIXED_VARIANTS = 3;
/** As the core's limit. */
const MAX_PARAMETERS = 64;
const KNOWN_EFFECTS = 256;
const KNOWN_TAPES = 1024;
/** A birth may come up to two steps after its time. */
const BURST_MARGIN = 2 / 60;

/** Makes the key the newest of a map, and lets the oldest go if there are too many. */
function keep<Key, Value>(map: Map<Key, Value>, key: Key, value: Value, most: number): Value {
  map.delete(key);
  if (map.size >= most) {
    const [[oldestKey, oldest]] = map;
    map.delete(oldestKey);
    // Its plays go on.
    if (oldest instanceof Effect) oldest.dispose();
  }
  map.set(key, value);
  return value;
}

function compile(drafts: Draft[], dials: Dial[], loose: number[]): Effect {
  const children = drafts.map(({ ps }, index) => ({ type: 'ParticleEmitter', uuid: String(index), ps }));
  const imported = Effect.parse({ object: { type: 'Group', children } });
  const effect = imported.derive((emitters: Untyped[]) => {
    for (const place of loose) connect(emitters, dials[place], String(place));
    drafts.forEach(({ look, surface, ownCode }, index) => {
      const emitter = Object.assign(emitters[index], look?.codeKeys, { visible: look !== undefined });
      if (surface) emitter.shape = { type: 'mesh_surface', geometry: surface };
      ownCode?.stages.forEach(({ after }, stage) => emitter.behaviors.splice(after + stage, 0, scriptOf(stage)));
    });
  });
  for (const warning of imported.warnings) effect.addWarning(warning);
  imported.dispose();
  return effect;
}

const isZero = (rate: Untyped): boolean => rate.value === 0 || rate.value === null;

function placedUntil([{ ps, ownCode }]: Draft[]): number {
  const isLeftBehind = ps.worldSpace && !ps.rendererEmitterSettings.followLocalOrigin && !ownCode;
  if (!isLeftBehind || ps.looping) return Infinity;
  const hasRate = !isZero(ps.emissionOverTime) || !isZero(ps.emissionOverDistance);
  return Math.max(hasRate ? ps.duration : 0, ...ps.emissionBursts.map(({ time }: Untyped) => time)) + BURST_MARGIN;
}

export class Recipes {
  readonly #byTape = new Map<number, Recipe>();
  readonly #families = new Map<string, Family>();
  readonly #effects = new Map<string, Effect>();

  /** Returns `present` itself if the settings are still its. */
  find(members: readonly Member[], present?: Recipe): Recipe {
    record(members);
    if (present?.tape && tapeEquals(present.tape)) return present;
    const hash = hashOfTape();
    const known = this.#byTape.get(hash);
    if (known && !known.effect.disposed && tapeEquals(known.tape!)) return known;
    const tape = copyOfTape();
    const drafts = describe(members);
    const isSampled = drafts.some((draft) => draft.isSampled);
    const [{ ps }] = drafts;
    const recipe = {
      ...this.#effectOf(drafts),
      ownCode: drafts.map(({ ownCode }) => ownCode),
      followsWay: drafts.length > 1 || !isZero(ps.emissionOverDistance) || ps.rendererEmitterSettings.followLocalOrigin,
      placedUntil: placedUntil(drafts),
      tape: isSampled ? undefined : tape,
    };
    return isSampled ? recipe : keep(this.#byTape, hash, recipe, KNOWN_TAPES);
  }

  #effectOf(drafts: Draft[]): Pick<Recipe, 'effect' | 'values'> {
    const found = findDials(drafts.map(({ ps }) => ps));
    const { dials } = found;
    const rest = drafts.map(({ look, surface, ownCode }) => {
      return [look?.id, surface?.id, (surface?.attributes.position as Untyped)?.version, ownCode];
    });
    const frame = found.frame + JSON.stringify(rest);
    const family = this.#families.get(frame) ?? { first: dials, compiled: 0, loose: [] };
    keep(this.#families, frame, family, KNOWN_EFFECTS);
    const { loose } = family;
    const keyOf = (): string =>
      frame + dials.map(({ value }, place) => (loose.includes(place) ? '?' : value)).join(';');
    if (!this.#effects.has(keyOf()) && ++family.compiled > FIXED_VARIANTS) {
      dials.forEach(({ value }, place) => {
        const varies = String(value) !== String(family.first[place].value);
        if (varies && !loose.includes(place) && loose.length < MAX_PARAMETERS) loose.push(place);
      });
    }
    const key = keyOf();
    const effect = keep(this.#effects, key, this.#effects.get(key) ?? compile(drafts, dials, loose), KNOWN_EFFECTS);
    return { effect, values: loose.map((place) => [String(place), dials[place].value]) };
  }
}
