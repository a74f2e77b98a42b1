// Gives each variable the local with which its code repeats the code around it most. The numbers of locals are a
// quarter of the gzipped module, and an optimising engine compiles the same machine code whatever they are.
import { TYPE, bytesOf, namesLocal } from './binary.mjs';
import { variablesOf } from './variables.mjs';

const ROUNDS = 4;
/** Where the locals of each type begin, if there is room, so that a number means the same in most functions. */
const BANDS = { i32: 0, f32: 32, v128: 64, f64: 96, i64: 112, externref: 0, funcref: 0 };
/** Locals come in multiples of this, which makes their declarations repeat too. */
const BAND_STEP = 16;
/**
 * A function with no more locals is given no spare ones. Until an engine has optimised a function it clears them on
 * each call, and V8 keeps this many in registers.
 */
const FEW_LOCALS = 4;
/** How far gzip sees. */
const REACH = 32_000;
/** A stand-in for the size: a phrase of one of these lengths costs 1 when it is new, and little when it is known. */
const PHRASES = [4, 6];
const REPEAT_COST = 0.3;
/** Per bit that a number takes where it is not part of a repeat. */
const BIT_COST = 0.1;
const TWO_BYTE_COST = 2;
/** Variables begin with numbers from here, which repeat nothing and so do not sway the choices made before theirs. */
const UNNUMBERED = 1 << 16;

const HASH_BITS = 21;
/** A phrase's hash is the sum of its symbols times these, so that one symbol can be changed without reading the rest. */
const FACTORS = [0x9e3779b1, 0x7feb352d, 0x846ca68b, 0x2c1b3c6d, 0x297a2d39, 0xc2b2ae35];
const slotOf = (hash) => Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> (32 - HASH_BITS);
const costOfAnother = (count) => (count === 0 ? 1 : REPEAT_COST / count);

/** All the code as one row of symbols, with counts of the phrases in a window on it. */
class Text {
  /** Where each function starts and ends, and where each use of a local has its number. */
  spans = new Map();
  #places = new Map();
  /** For each symbol, those of the phrases that start with it. */
  #hashes;
  #counts = new Int32Array(1 << HASH_BITS);
  #window = [0, 0];
  #symbolCosts;

  constructor(functions) {
    const symbols = [];
    for (const func of functions) {
      const start = symbols.length;
      for (const step of func.code) {
        if (namesLocal(step)) this.#places.set(step, symbols.push(step.op, step.index) - 1);
        else symbols.push(...bytesOf(step));
      }
      this.spans.set(func, [start, symbols.length]);
    }
    const hash = (at, length) =>
      FACTORS.slice(0, length).reduce(
        (sum, factor, index) => (sum + Math.imul(symbols[at + index], factor)) | 0,
        length,
      );
    this.#hashes = Int32Array.from(symbols.flatMap((_, at) => PHRASES.map((length) => hash(at, length))));
    const tally = new Float64Array(128).fill(20);
    for (const symbol of symbols) if (symbol < 128) tally[symbol]++;
    this.#symbolCosts = tally.map((count) => -BIT_COST * Math.log2(count));
  }

  #countBetween(from, to, change) {
    for (let at = Math.min(from, to); at < Math.max(from, to); at++) {
      this.#counts[slotOf(this.#hashes[at])] += from < to ? change : -change;
    }
  }

  lookAt(start, end) {
    const window = [start, end].map((at) => Math.min(Math.max(at * PHRASES.length, 0), this.#hashes.length));
    this.#countBetween(this.#window[1], window[1], 1);
    this.#countBetween(this.#window[0], window[0], -1);
    this.#window = window;
  }

  /** The phrases that hold a variable, in pairs: which hash, and what a step in its number adds to that. */
  phrasesWith({ uses }) {
    const factors = new Map();
    for (const place of uses.map((use) => this.#places.get(use))) {
      PHRASES.forEach((length, kind) => {
        for (let index = 0; index < length && index <= place; index++) {
          const phrase = (place - index) * PHRASES.length + kind;
          factors.set(phrase, (factors.get(phrase) ?? 0) + FACTORS[index]);
        }
      });
    }
    return Int32Array.from([...factors].flat());
  }

  #costOf(local) {
    return local < 128 ? this.#symbolCosts[local] : TWO_BYTE_COST;
  }

  /** Gives a variable in the window another local, and returns what that adds to the cost. */
  move(variable, local) {
    const [hashes, counts, { phrases, uses }] = [this.#hashes, this.#counts, variable];
    let cost = uses.length * (this.#costOf(local) - this.#costOf(variable.local));
    for (let at = 0; at < phrases.length; at += 2) {
      cost -= costOfAnother(--counts[slotOf(hashes[phrases[at]])]);
      hashes[phrases[at]] += Math.imul(local - variable.local, phrases[at + 1]);
      cost += costOfAnother(counts[slotOf(hashes[phrases[at]])]++);
    }
    variable.local = local;
    return cost;
  }
}

const roundedUp = (count) => Math.ceil(count / BAND_STEP) * BAND_STEP;

/** The type of each local that a function may use, its parameters included. */
function offeredTypes({ params, locals }) {
  const types = [...params];
  for (const [name, start] of Object.entries(BANDS)) {
    const needed = locals.filter((type) => type === TYPE[name]);
    const isBanded = needed.length > 0 && locals.length > FEW_LOCALS;
    while (isBanded && types.length < start) types.push(types.length > params.length ? types.at(-1) : TYPE.i32);
    types.push(...needed);
    while (isBanded && types.length < roundedUp(types.length)) types.push(TYPE[name]);
  }
  return types;
}

/** Moves each variable in turn to the best local that its rivals leave it. */
function moveEach(text, { func, types, movable }) {
  for (const variable of movable) {
    const taken = new Set(Array.from(variable.rivals, ({ local }) => local));
    let best = { cost: Infinity };
    let cost = 0;
    for (let local = variable.readsEntry ? func.params.length : 0; local < types.length; local++) {
      if (types[local] !== variable.type || taken.has(local)) continue;
      cost += text.move(variable, local);
      if (cost < best.cost) best = { cost, local };
    }
    text.move(variable, best.local ?? types.push(variable.type) - 1);
  }
}

/** Lets whole locals change places, which rivals cannot do one at a time. */
function swapPairs(text, { func, types, movable }) {
  const holders = types.map((_, local) => movable.filter((variable) => variable.local === local));
  const moveAll = (local) => holders[local].reduce((cost, variable) => cost + text.move(variable, local), 0);
  const swap = (one, other) => {
    [holders[one], holders[other]] = [holders[other], holders[one]];
    return moveAll(one) + moveAll(other);
  };
  for (let one = func.params.length; one < types.length; one++) {
    for (let other = one + 1; other < types.length; other++) {
      if (types[one] === types[other] && swap(one, other) >= 0) swap(one, other);
    }
  }
}

/** Equal for two numberings of a function only if every read sees the same writes in both. */
function flowOf(func, variables) {
  const places = new Map(func.code.map((step, at) => [step, at]));
  const origin = ({ local, readsEntry }) => readsEntry && Math.min(local, func.params.length);
  return JSON.stringify(variables.map((each) => [each.type, origin(each), each.uses.map((use) => places.get(use))]));
}

export function renumberLocals({ functions }) {
  const text = new Text(functions);
  const jobs = functions.map((func) => {
    const variables = variablesOf(func);
    const movable = variables.filter(({ local, readsEntry }) => !readsEntry || local >= func.params.length);
    for (const variable of movable) variable.phrases = text.phrasesWith(variable);
    return { func, movable, types: offeredTypes(func), flow: flowOf(func, variables) };
  });

  for (let round = 0; round < ROUNDS; round++) {
    for (const job of jobs) {
      const [start, end] = text.spans.get(job.func);
      // In the first round, what follows still has its old numbers.
      text.lookAt(start - REACH, round === 0 ? end : end + REACH);
      if (round === 0) job.movable.forEach((variable, index) => text.move(variable, UNNUMBERED + index));
      moveEach(text, job);
      swapPairs(text, job);
    }
  }

  for (const { func, movable, types, flow } of jobs) {
    for (const { local, uses } of movable) for (const use of uses) use.index = local;
    func.locals = types.slice(func.params.length, roundedUp(Math.max(-1, ...movable.map(({ local }) => local)) + 1));
    if (flowOf(func, variablesOf(func)) !== flow) throw new Error('renumbering the locals has changed a function');
  }
}
