// `rim`: light or a fade by how far the surface turns from the camera. A sprite counts as a ball, and a ribbon as a tube.
import type { Float, GlslFeature, TslFeature } from './feature.js';
import { addGlslFrame, glslRounded, tslFrame, tslRounded } from './frame.js';

/** `pow` is not defined at 0. */
const LEAST = 1e-6;

export const glslRim: GlslFeature = (site) => {
  const { look, add, uniform } = site;
  const { rim } = look.spec;
  if (!rim || site.isShadow) return;
  addGlslFrame(site);
  const toEye = site.varying('vec3', `projectionMatrix[2][3]!=0.?-mvPosition.xyz:vec3(0.,0.,1.)`);
  add(
    'start',
    `float rim=pow(max(1.-abs(dot(${glslRounded('1.')},normalize(${toEye}))),${LEAST}),${uniform(rim.power)});`,
  );
  const strength = uniform(rim.strength);
  const color = `${uniform(rim.color)}.rgb`;
  if (rim.mode === 'add') add('light', `outgoingLight+=${color}*rim*${strength};`);
  else if (rim.mode === 'mix') add('light', `outgoingLight=mix(outgoingLight,${color},saturate(rim*${strength}));`);
  else add('fade', `fade*=saturate(1.-${strength}*${rim.mode === 'fade' ? '(1.-rim)' : 'rim'});`);
};

export const tslRim: TslFeature = (site) => {
  const { rim } = site.look.spec;
  if (!rim) return;
  const { mix, positionViewDirection, vec3 } = site.tsl;
  const { mode, power, strength } = rim;
  const color = vec3(rim.color[0], rim.color[1], rim.color[2]);
  /** From 0 where it faces the camera to 1 at its outline. */
  const turn = (): Float =>
    tslRounded(site, tslFrame(site), 1).dot(positionViewDirection).abs().oneMinus().max(LEAST).pow(power);
  if (mode === 'add') site.on('light', (light) => light.add(color.mul(turn()).mul(strength)));
  else if (mode === 'mix') site.on('light', (light) => mix(light, color, turn().mul(strength).saturate()));
  else {
    const faded = (): Float => (mode === 'fade' ? turn().oneMinus() : turn());
    site.on('fade', (fade, isShadow) => (isShadow ? fade : fade.mul(faded().mul(strength).oneMinus().saturate())));
  }
};
