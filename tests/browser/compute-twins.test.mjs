// Each GPU twin gives the records of the CPU's kernel, particle by particle, within a thousandth.
import { test } from 'node:test';
import { GPU_CASES } from '../support/gpu-cases.mjs';
import { inBrowser } from './harness.mjs';
import { assertSameParticles } from './sides.mjs';

const compare = (kit, { emitters, scene }) => kit.bothSides(emitters, kit.SIDE_SCENES[scene]);

inBrowser(
  (run) => {
    for (const each of GPU_CASES) test(each.name, async () => assertSameParticles(await run(compare, each)));
  },
  // The twins are WGSL, which no version of three.js has a say in.
  { versions: ['three'] },
);
