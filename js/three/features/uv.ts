// `uv`: tiles and scrolls the material's textures.
import type { GlslFeature, TslFeature } from './feature.js';
import { glslLayout, tslLayout } from './sampling.js';

export const glslUv: GlslFeature = (site) => {
  const { spec, isRound } = site.look;
  if (spec.uv && !isRound) site.add('sheetUv', `at=${glslLayout(site, spec.uv, 'at')};`);
};

export const tslUv: TslFeature = (site) => {
  const { spec, isRound } = site.look;
  if (spec.uv && !isRound) site.on('sheetUv', (at) => tslLayout(site, spec.uv!, at));
};
