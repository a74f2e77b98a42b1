// Uses up a wasm memory that `--wasm-max-mem-pages` has made small.
import assert from 'node:assert/strict';
import { ParticleStore } from 'emberwake';

const BYTES_PER_ROW = 150;

/** Leaves about `spared` bytes beyond what the core keeps for itself. Returns the function that frees the rest. */
export function fillMemory(spared = 0) {
  const gap = new ParticleStore(Math.floor(spared / BYTES_PER_ROW));
  const ballast = [];
  for (const rows of [100_000, 10_000, 1000, 100, 10, 0]) {
    assert.throws(() => {
      for (;;) ballast.push(new ParticleStore(rows));
    }, /memory/);
  }
  if (spared > 0) gap.dispose();
  return () => [gap, ...ballast].forEach((store) => store.dispose());
}
