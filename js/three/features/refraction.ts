// `refraction`: draws the scene that is behind a particle, from a little to one side.
import type { GlslFeature, TslFeature, Vec2, Vec3 } from './feature.js';
import { addGlslFrame, glslPlace, tslFrame } from './frame.js';
import { glslOverlay, tslOverlay } from './sampling.js';

/** It covers what is behind it from a quarter alpha on. Sooner would show edges between particles, and later two scenes. */
const COVERING = 4;

export const glslRefraction: GlslFeature = (site) => {
  const { look, add } = site;
  const { refraction, renderMode, softParticles, rawColor } = look.spec;
  if (!refraction || !look.refracts) return;
  if (site.isShadow) return add('fade', 'fade=0.;');
  addGlslFrame(site);
  const map = look.texture(refraction.map);
  const place = glslPlace(site);
  const tilt = map ? `${glslOverlay(site, map, refraction)}.rg*2.-1.` : 'outward';
  const direction = !map && renderMode === 'mesh' ? 'vec3(frame[2].xy,0.)' : `frame*vec3(${tilt},0.)`;
  add(
    'fragmentHead',
    `uniform mat4 projectionMatrix;uniform sampler2D particleScene;
vec2 onScreen(vec3 p){vec4 c=projectionMatrix*vec4(p,1.);return clamp(c.xy/c.w,-1.,1.);}`,
  );
  add(
    'output',
    `float bend=saturate(diffuseColor.a);vec2 seen=onScreen(${place}.xyz-${direction}*bend*${place}.w*${site.uniform(refraction.strength)});
${softParticles && !(rawColor && look.isRibbon) ? `if(sceneGap(seen)<0.)seen=onScreen(${place}.xyz);` : ''}
gl_FragColor=vec4(texture2D(particleScene,seen*particleView.xy+particleView.zw).rgb*linearToOutputTexel(vec4(mix(vec3(1.),outgoingLight,bend),1.)).rgb,min(bend*${COVERING}.,1.));`,
  );
};

export const tslRefraction: TslFeature = (site) => {
  const { look, on } = site;
  const { refraction, renderMode } = look.spec;
  if (!refraction || !look.refracts) return;
  const { cameraProjectionMatrix, float, mix, positionView, step, vec3, vec4 } = site.tsl;
  const map = look.texture(refraction.map);
  const onScreen = (point: Vec3): Vec2 => {
    const clip = cameraProjectionMatrix.mul(vec4(point, 1));
    return clip.xy.div(clip.w).clamp(-1, 1);
  };
  on('fade', (fade, isShadow) => (isShadow ? float(0) : fade));
  on('output', (color) => {
    const frame = tslFrame(site);
    const tilt = map ? tslOverlay(site, map, refraction).rg.mul(2).sub(1) : frame.outward;
    const direction = !map && renderMode === 'mesh' ? vec3(frame.normal.xy, 0) : frame.toView(vec3(tilt, 0));
    const bend = color.a.saturate();
    let seen = onScreen(positionView.sub(direction.mul(bend).mul(site.view.viewScale().z).mul(refraction.strength)));
    // What stands in front of the particle is not seen through it.
    const gap = site.sceneGap(seen);
    if (gap) seen = mix(onScreen(positionView), seen, step(0, gap));
    return vec4(site.sceneColor(seen).mul(mix(vec3(1), color.rgb, bend)), bend.mul(COVERING).min(1));
  });
};
