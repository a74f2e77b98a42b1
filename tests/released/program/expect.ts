// The program's checks. It has no Node types, like the code of a game.
import { Effect, type EmitterDescription, World } from 'emberwake';

type Numbers = number | ArrayLike<number>;

export function expectSame<T>(actual: T, expected: T): void {
  const [have, want] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (have !== want) throw new Error(`${have} is not ${want}`);
}

export function expectNear(actual: Numbers, expected: Numbers, what = 'a result'): void {
  const [have, want] = [actual, expected].map((value) => (typeof value === 'number' ? [value] : Array.from(value)));
  if (have.length !== want.length) throw new Error(`${what} has ${have.length} numbers, not ${want.length}`);
  const wrong = have.findIndex((value, index) => !(Math.abs(value - want[index]) <= 1e-3));
  if (wrong >= 0) throw new Error(`${what} has ${have[wrong]} at ${wrong}, not ${want[wrong]}`);
}

/** The numbers that a quarter of a second leaves in the columns. */
function outcomeOf(description: EmitterDescription): number[] {
  using world = new World({ seed: 1 });
  const effect = new Effect([
    { emissionOverTime: 60, worldSpace: true, ...description },
    { name: 'child', emissionOverTime: 0, emissionBursts: [{ count: 1 }] },
  ]);
  const { emitters } = world.play(effect);
  for (let step = 0; step < 15; step++) world.update(world.step);
  if (emitters[0].count === 0) throw new Error(`${JSON.stringify(description)} bore nothing`);
  return emitters.flatMap(({ store, count }) =>
    [store.position, store.velocity, store.size, store.color, store.rotation, store.uvTile].flatMap((column) =>
      Array.from(column.subarray(0, count && (count * column.length) / store.capacity)),
    ),
  );
}

/** Descriptions that spell one thing in different ways play alike. */
export function expectAlike(first: EmitterDescription, ...others: EmitterDescription[]): void {
  const expected = outcomeOf(first);
  for (const other of others) expectNear(outcomeOf(other), expected, JSON.stringify(other));
}

/** Every number, word and flag that `given` holds comes back in `settled`. */
export function expectKept(settled: unknown, given: unknown, path: string): void {
  if (typeof given === 'number') expectNear(settled as number, given, path);
  else if (typeof given !== 'object' || given === null) expectSame([path, settled], [path, given]);
  else {
    for (const [key, value] of Object.entries(given)) {
      expectKept((settled as Record<string, unknown> | undefined)?.[key], value, `${path}.${key}`);
    }
  }
}

/** An emitter as `toJSON` writes it. */
export function settle(description: EmitterDescription): Record<string, unknown> {
  return (new Effect([description, { name: 'child' }]).toJSON().emitters as Record<string, unknown>[])[0];
}
