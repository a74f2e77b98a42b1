// A game that was written for three.quarks reads no `effect.warnings`, so this entry speaks on the console.

const MAX_NOTICES = 200;
const told = new Set<string>();

export function tellOnce(message: string, level: 'warn' | 'error' = 'warn'): void {
  if (told.size >= MAX_NOTICES || told.has(message)) return;
  told.add(message);
  console[level](`emberwake/quarks: ${message}`);
}

export function unsupported(what: string, remedy: string): never {
  throw new Error(`emberwake/quarks does not support ${what}; ${remedy}`);
}
