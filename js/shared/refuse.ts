function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 60));
  if (typeof value === 'function' || typeof value === 'symbol' || typeof value === 'bigint') return `a ${typeof value}`;
  if (typeof value !== 'object' || value === null) return String(value);
  return 'length' in value && typeof value.length === 'number' ? `a list of ${value.length}` : 'an object';
}

/** Throws in the core's form: the field, its value, and what to do. */
export function refuse(field: string, value: unknown, remedy: string): never {
  throw new Error(`${field} is ${describe(value)}; ${remedy}`);
}
