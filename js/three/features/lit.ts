// `lit` and `sixWay`: how much of each light a particle takes.
import type { Texture } from 'three';
import type { Look } from '../look.js';
import type { Float, GlslFeature, TslFeature, Vec3, Vec4 } from './feature.js';
import { addGlslFrame, glslRounded, tslFrame, tslRounded } from './frame.js';
import { glslTiled, tslTiled } from './sampling.js';

/** Both maps, and whether the first gives the alpha, as it does unless the material has a texture. */
function sixWayOf(look: Look): { positive: Texture; negative: Texture; givesAlpha: boolean } | undefined {
  const [positive, negative] = look.sixWayMaps ?? [];
  return positive && negative && { positive, negative, givesAlpha: !look.material.map && !look.material.alphaMap };
}

export const glslLit: GlslFeature = (site) => {
  const { look, add, uniform } = site;
  const { lit, sixWay } = look.spec;
  if (!lit || look.kind !== 'unlit') return;
  const maps = sixWayOf(look);
  if (maps) add('start', `vec4 positive=${glslTiled(site, maps.positive)};`);
  if (maps?.givesAlpha) add('texel', 'diffuseColor.a*=positive.a;');
  if (site.isShadow) return;
  addGlslFrame(site);
  const normalMap = look.texture(lit.normalMap);
  const mapped = normalMap && `normalize(frame*(${glslTiled(site, normalMap)}.xyz*2.-1.))`;
  add('normal', `normal=litNormal=${mapped ?? glslRounded(uniform(lit.roundness))};`);
  let share = `mix(max(dot(litNormal,l),0.),1.,${uniform(lit.translucency)})`;
  if (maps) {
    add('fragmentHead', 'mat3 litAxes;vec3 litPositive,litNegative;');
    add(
      'normal',
      `vec4 negative=${glslTiled(site, maps.negative)};litPositive=positive.rgb;litNegative=negative.rgb;litAxes=mat3(frame[0],frame[1],-frame[2]);`,
    );
    add('light', `outgoingLight+=${uniform(sixWay!.emissive)}.rgb*negative.a;`);
    share = 'l=l*litAxes,dot(l*l,mix(litNegative,litPositive,step(0.,l)))';
  }
  add('fragmentHead', `vec3 litNormal;float particleLight(vec3 l){return ${share};}`);
};

export const tslLit: TslFeature = (site) => {
  const { look, on } = site;
  const { lit, sixWay } = look.spec;
  if (!lit || look.kind !== 'unlit') return;
  const { mix, step, vec3, vec4 } = site.tsl;
  const maps = sixWayOf(look);
  const normalMap = look.texture(lit.normalMap);
  let positive: Vec4;
  let negative: Vec4;
  if (maps) {
    on('texel', ({ texel, tint }) => {
      positive = tslTiled(site, maps.positive);
      negative = tslTiled(site, maps.negative);
      return { texel: maps.givesAlpha ? texel.mul(vec4(1, 1, 1, positive.a)) : texel, tint };
    });
    const [red, green, blue] = sixWay!.emissive;
    on('light', (light) => light.add(vec3(red, green, blue).mul(negative.a)));
  }
  site.lighting = () => {
    const frame = tslFrame(site);
    const mapped = normalMap && frame.toView(tslTiled(site, normalMap).xyz.mul(2).sub(1)).normalize();
    const normal = mapped ?? tslRounded(site, frame, lit.roundness);
    // A light may be worked out within a branch, where neither textures nor derivatives can be read.
    const prepare = (): ((direction: Vec3) => Float) => {
      const [facing, right, up, front] = [normal, frame.right, frame.up, frame.normal].map((axis) => axis.toVar());
      if (!maps) return (direction) => mix(facing.dot(direction).max(0), 1, lit.translucency);
      const [toward, away] = [positive.rgb.toVar(), negative.rgb.toVar()];
      return (direction) => {
        // The maps' third axis points away from the camera.
        const along = vec3(direction.dot(right), direction.dot(up), direction.dot(front).negate());
        return along.mul(along).dot(away.add(toward.sub(away).mul(step(vec3(0), along))));
      };
    };
    return { normal, prepare };
  };
};
