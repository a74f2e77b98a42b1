import type { ColorGeneratorLike, EmitterDescription } from 'emberwake';
import { ParticlePoints, ParticlePointsMaterial } from 'emberwake/three';
import { AdditiveBlending, type BufferGeometry } from 'three';
import { bright, burst, drag } from '../kit/shorthand';
import { bulge, spiralArms } from '../kit/star-fields';
import type { Demo } from '../stage/demo';

function stars(
  count: number,
  geometry: BufferGeometry,
  size: number,
  color: ColorGeneratorLike,
): EmitterDescription {
  return {
    ...burst(count),
    looping: false,
    shape: { type: 'mesh_surface', geometry },
    startLife: 1e9,
    startSpeed: [-0.2, 0.2],
    startSize: [size / 3, size],
    startColor: color,
    // Most stars are smaller than a pixel.
    minParticleSize: 0.004,
    minSizeFades: true,
    intensity: 1.6,
    behaviors: [
      drag(4),
      { type: 'OrbitOverLife', axis: [0, 1, 0], orbitSpeed: 0.07 },
    ],
  };
}

export default {
  emitters: [
    stars(180_000, bulge(0.75, 0.4), 0.011, ['#ff7a28', '#ffd49a']),
    stars(240_000, bulge(2.1, 0.06), 0.011, ['#7a5cff', '#ffb98a']),
    stars(560_000, spiralArms(16_000, 0.2, 0.22), 0.012, [
      '#1c48ff',
      '#7cc8ff',
    ]),
    stars(17_000, spiralArms(260, 0.04, 0.14), 0.016, bright('#ff4f9a', 2)),
    stars(3000, spiralArms(3000, 0.4, 0.7), 0.028, bright('#cfe4ff', 3)),
  ],
  // On WebGPU, the stars never leave the GPU.
  onGpu: true,
  // On WebGL, these points read the engine's own columns: nothing is copied.
  draw: (emitter) =>
    new ParticlePoints(
      emitter,
      new ParticlePointsMaterial({ blending: AdditiveBlending }),
    ),
  camera: { from: [0, 6.4, 9.6], at: [0, -0.5, 0] },
  sky: ['#05060e', '#0c0a1a'],
  opensAt: 0.3,
  length: 3,
} satisfies Demo;
