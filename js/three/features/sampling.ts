// Reading a feature's textures: where a layout puts them, and by the tiles of a sprite sheet.
import type { Matrix3, Texture } from 'three';
import type { TextureLayout } from '../../core/index.js';
import type { Look } from '../look.js';
import type { Float, GlslSite, TslSite, Vec2, Vec4 } from './feature.js';

/** A scroll starts over after this many repeats, which keeps it exact however long a play lasts. */
const PERIOD = 128;
/** Spreads one random number over a second axis. */
const SECOND_AXIS = 61.8;

const scrolls = ({ scroll }: TextureLayout): boolean => scroll.some(Boolean);
const clockOf = ({ clock }: TextureLayout): string => (clock === 'age' ? 'particleAge' : 'particleTime');
const readsUv1 = ({ channel }: TextureLayout, { geometry, isRibbon }: Look): boolean =>
  channel === 'uv1' && !isRibbon && geometry.hasAttribute('uv1');

function matrixOf(map: Texture): Matrix3 {
  if (map.matrixAutoUpdate) map.updateMatrix();
  return map.matrix;
}

/** One of the records' numbers, in the vertex stage. */
export function glslNumber(site: GlslSite, name: string): string {
  site.add('vertexHead', `attribute float ${name};`);
  return name;
}

export const tslNumber = ({ tsl }: TslSite, name: string): Float => tsl.attribute<'float'>(name, 'float');

/** A vertex's place in a texture. `inSheet` is its place in the sprite sheet. */
export function glslLayout(site: GlslSite, layout: TextureLayout, inSheet: string): string {
  const { uniform } = site;
  let at = layout.channel === 'sheet' ? inSheet : 'tileSpot()';
  if (readsUv1(layout, site.look)) {
    site.add('vertexHead', '#ifndef USE_UV1\nattribute vec2 uv1;\n#endif');
    at = 'uv1';
  }
  at += `*${uniform(layout.tiling)}+${uniform(layout.offset)}`;
  if (scrolls(layout)) {
    at += `+mod(${uniform(layout.scroll)}*${glslNumber(site, clockOf(layout))}+${PERIOD / 2}.,${PERIOD}.)-${PERIOD / 2}.`;
  }
  return layout.randomOffset ? `${at}+fract(${glslNumber(site, 'particleRandom')}*vec2(1.,${SECOND_AXIS}))` : at;
}

export function tslLayout(site: TslSite, layout: TextureLayout, inSheet: Vec2): Vec2 {
  const { uv, vec2 } = site.tsl;
  const pair = ([x, y]: readonly number[]): Vec2 => vec2(x, y);
  let at = readsUv1(layout, site.look) ? uv(1) : layout.channel === 'sheet' ? inSheet : site.vertex.uv;
  at = at.mul(pair(layout.tiling)).add(pair(layout.offset));
  if (scrolls(layout)) {
    const scrolled = pair(layout.scroll).mul(tslNumber(site, clockOf(layout)));
    at = at.add(scrolled.sub(scrolled.div(PERIOD).add(0.5).floor().mul(PERIOD)));
  }
  return layout.randomOffset ? at.add(vec2(1, SECOND_AXIS).mul(tslNumber(site, 'particleRandom')).fract()) : at;
}

/** The texel at a vertex's place, with the texture's own repeat, offset and rotation. */
function glslTexel(site: GlslSite, map: Texture, at: string): string {
  const matrix = site.uniform(() => matrixOf(map), 'mat3');
  return `texture2D(${site.uniform(map)},${site.varying('vec2', `(${matrix}*vec3(${at},1.)).xy`)})`;
}

/** Applies a texture's repeat, offset and rotation. */
export function tslTransformed({ tsl: { uniform, vec3 } }: TslSite, map: Texture, at: Vec2): Vec2 {
  return uniform(map.matrix)
    .onObjectUpdate(() => matrixOf(map))
    .mul(vec3(at, 1)).xy;
}

export const glslOverlay = (site: GlslSite, map: Texture, layout: TextureLayout): string =>
  glslTexel(site, map, glslLayout(site, layout, 'tileUv(floor(particleTile))'));

export function tslOverlay(site: TslSite, map: Texture, layout: TextureLayout): Vec4 {
  const at = tslLayout(site, layout, site.tileUv(site.vertex.tile.floor()));
  return site.tsl.texture(map, site.tsl.varying(tslTransformed(site, map, at)));
}

/** The texel of a texture that lies as the material's own do. */
export function glslTiled(site: GlslSite, map: Texture): string {
  const at = (rounded: string): string => glslTexel(site, map, `particleUv(${rounded}(particleTile))`);
  return site.look.spec.blendTiles ? `mix(${at('floor')},${at('ceil')},vParticleUv.z)` : at('floor');
}

export function tslTiled(site: TslSite, map: Texture): Vec4 {
  const { present, next, share } = site.varyings;
  const at = (place: Vec2): Vec4 => site.tsl.texture(map, tslTransformed(site, map, place));
  return site.look.spec.blendTiles ? site.tsl.mix(at(present), at(next), share) : at(present);
}
