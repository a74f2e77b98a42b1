// `uvDistortion`: shifts the material's textures by a second one.
import type { GlslFeature, TslFeature } from './feature.js';
import { glslOverlay, tslOverlay } from './sampling.js';

export const glslUvDistortion: GlslFeature = (site) => {
  const { uvDistortion } = site.look.spec;
  const map = site.look.texture(uvDistortion?.map);
  if (!uvDistortion || !map) return;
  site.add(
    'mapShift',
    `mapShift+=(${glslOverlay(site, map, uvDistortion)}.rg*2.-1.)*${site.uniform(uvDistortion.strength)};`,
  );
};

export const tslUvDistortion: TslFeature = (site) => {
  const { uvDistortion } = site.look.spec;
  const map = site.look.texture(uvDistortion?.map);
  if (!uvDistortion || !map) return;
  site.on('mapShift', (shift) =>
    shift.add(tslOverlay(site, map, uvDistortion).rg.mul(2).sub(1).mul(uvDistortion.strength)),
  );
};
