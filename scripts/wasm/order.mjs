// Puts each function after those that it resembles most, since gzip finds repeats only within 32 KB.
import { bytesOf, namesLocal, reorderFunctions } from './binary.mjs';

const WINDOW = 32_000;
const PHRASE = 8;
/** At 1, small functions with everything in common would always go first; at 0, large ones would. */
const SIZE_POWER = 0.8;

/** The numbers of a function's phrases, each once. Locals do not count, since they are numbered afterwards. */
function phrasesOf(code, numbers) {
  const text = Buffer.from(code.flatMap((step) => (namesLocal(step) ? [step.op, 0] : bytesOf(step)))).latin1Slice();
  const phrases = new Set();
  for (let at = 0; at + PHRASE <= text.length; at++) {
    const phrase = text.slice(at, at + PHRASE);
    if (!numbers.has(phrase)) numbers.set(phrase, numbers.size);
    phrases.add(numbers.get(phrase));
  }
  return { length: text.length, phrases: Int32Array.from(phrases) };
}

export function orderByLikeness(module) {
  const numbers = new Map();
  const waiting = new Set(module.functions.map((func) => ({ func, ...phrasesOf(func.code, numbers) })));
  const users = new Int32Array(numbers.size);
  for (const { phrases } of waiting) for (const phrase of phrases) users[phrase]++;
  // A rare phrase says more about who belongs together.
  const weights = Float64Array.from(users, (count) => 1 / Math.sqrt(count));
  for (const entry of waiting) {
    entry.phrases = entry.phrases.filter((phrase) => users[phrase] > 1);
    entry.scale = entry.phrases.reduce((sum, phrase) => sum + weights[phrase], 1) ** -SIZE_POWER;
  }

  const lastSeen = new Int32Array(numbers.size).fill(-WINDOW);
  let position = 0;
  const likeness = ({ phrases, scale }) => {
    let sum = 0;
    for (let index = 0; index < phrases.length; index++) {
      const distance = position - lastSeen[phrases[index]];
      if (distance < WINDOW) sum += weights[phrases[index]] / (1 + distance / WINDOW);
    }
    return sum * scale;
  };

  const ordered = [];
  while (waiting.size > 0) {
    let best = { score: -1 };
    for (const entry of waiting) {
      const score = likeness(entry);
      if (score > best.score) best = { entry, score };
    }
    waiting.delete(best.entry);
    ordered.push(best.entry.func);
    position += best.entry.length;
    for (const phrase of best.entry.phrases) lastSeen[phrase] = position;
  }
  reorderFunctions(module, ordered);
}
