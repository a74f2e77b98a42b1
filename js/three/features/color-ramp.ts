// `colorRamp`: one part of each texel picks its colour along a ramp.
import { DataTexture, DataUtils, HalfFloatType, LinearFilter, RGBAFormat, type Texture } from 'three';
import { Gradient } from '../../core/index.js';
import type { GlslFeature, GlslSite, TslFeature, TslSite } from './feature.js';

const TEXELS = 256;
const LARGEST_HALF_FLOAT = 65504;
const LUMINANCE = [0.2126, 0.7152, 0.0722, 0];

/** Of half floats, since a ramp's colours may be beyond white. */
function bake(json: object): Texture {
  const { color, alpha } = json as Gradient;
  const gradient = new Gradient(color, alpha);
  const colors = Array.from({ length: TEXELS }, (_, index) => gradient.genColor([], [0], index / (TEXELS - 1)));
  const halves = Uint16Array.from(colors.flat(), (part) => DataUtils.toHalfFloat(Math.min(part, LARGEST_HALF_FLOAT)));
  const texture = new DataTexture(halves, TEXELS, 1, RGBAFormat, HalfFloatType);
  return Object.assign(texture, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
}

/** The texture, how much each part of a texel counts, and whether the ramp's alpha replaces the texel's. */
function rampOf(site: GlslSite | TslSite): { map: Texture; weights: number[]; setsAlpha: boolean } | undefined {
  const { color, map: given, from } = site.look.spec.colorRamp ?? {};
  const map = site.look.texture(given) ?? (color && site.own(bake(color)));
  const weights = from === 'luminance' ? LUMINANCE : [...'rgba'].map((part) => Number(part === from));
  return map && { map, weights, setsAlpha: from === 'a' };
}

export const glslColorRamp: GlslFeature = (site) => {
  const ramp = rampOf(site);
  if (!ramp) return;
  const map = site.uniform(ramp.map);
  site.add(
    'texel',
    `{float edge=.5/float(textureSize(${map},0).x),along=saturate(dot(diffuseColor,${site.uniform(ramp.weights)}));
diffuseColor=textureLod(${map},vec2(mix(edge,1.-edge,along),.5),0.)*vec4(1.,1.,1.,${ramp.setsAlpha ? '1.' : 'diffuseColor.a'});}`,
  );
};

export const tslColorRamp: TslFeature = (site) => {
  const ramp = rampOf(site);
  if (!ramp) return;
  const { float, mix, texture, uniform, vec2, vec4 } = site.tsl;
  const { map, setsAlpha } = ramp;
  const [red, green, blue, alpha] = ramp.weights;
  site.on('texel', ({ texel, tint }) => {
    // From the middle of the first texel to that of the last. A file's image may arrive later.
    const edge = uniform(0).onObjectUpdate(() => 0.5 / ((map.image as ImageData | null)?.width || 1));
    const along = texel.dot(vec4(red, green, blue, alpha)).saturate();
    const picked = texture(map, vec2(mix(edge, edge.oneMinus(), along), 0.5), float(0));
    return { texel: setsAlpha ? picked : picked.mul(vec4(1, 1, 1, texel.a)), tint };
  });
};
