// `intensity`: a factor of the colour, for bloom.
import type { GlslFeature, TslFeature } from './feature.js';

export const glslIntensity: GlslFeature = ({ look: { spec }, add, uniform }) => {
  if (spec.intensity !== undefined) add('light', `outgoingLight*=${uniform(spec.intensity)};`);
};

export const tslIntensity: TslFeature = ({ look: { spec }, on }) => {
  if (spec.intensity !== undefined) on('light', (light) => light.mul(spec.intensity!));
};
