// The fountain in @newkrok/three-particles, on its CPU path with the nearest settings it has.
import { SCALAR_STRIDE, S_IS_ACTIVE, createParticleSystem, updateParticleSystems } from '@newkrok/three-particles';
import { Scene } from 'three';
import { STEP } from './scenes.mjs';

/** One cubic piece through four heights. */
const curve = (...heights) => ({
  type: 'BEZIER',
  scale: 1,
  bezierPoints: heights.map((y, index) => ({ x: index / 3, y, ...(index % 3 === 0 && { percentage: index / 3 }) })),
});

export const fountainSettings = (live) => ({
  simulationSpace: 'WORLD',
  maxParticles: Math.round(live * 1.05),
  emission: { rateOverTime: live / 2 },
  shape: { shape: 'SPHERE', sphere: { radius: 1 } },
  startLifetime: { min: 1.5, max: 2.5 },
  startSpeed: { min: 1, max: 5 },
  startSize: { min: 0.1, max: 1.1 },
  startColor: { min: { r: 1, g: 0, b: 0 }, max: { r: 1, g: 1, b: 0 } },
  gravity: 9.8,
  sizeOverLifetime: { isActive: true, lifetimeCurve: curve(1, 0.9, 0.5, 0) },
  opacityOverLifetime: { isActive: true, lifetimeCurve: curve(1, 2 / 3, 1 / 3, 0) },
  colorOverLifetime: { isActive: true, r: curve(1, 1, 0.7, 0.2), g: curve(1, 0.6, 0.3, 0), b: curve(1, 0, 0, 0) },
  rotationOverLifetime: { isActive: true, min: -57, max: 57 },
});

export function threeParticles(live) {
  let now = 0;
  const system = createParticleSystem({ ...fountainSettings(live), simulationBackend: 'CPU' }, 1);
  const root = new Scene().add(system.instance);
  return {
    frame() {
      now += STEP * 1000;
      updateParticleSystems({ now, delta: STEP, elapsed: now / 1000 });
      root.updateMatrixWorld();
    },
    count() {
      const { array } = system.instance.geometry.attributes.isActive.data;
      return array.filter((value, index) => index % SCALAR_STRIDE === S_IS_ACTIVE && value).length;
    },
  };
}
