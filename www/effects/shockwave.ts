import { DirectionalLight, HemisphereLight, SphereGeometry } from 'three';
import { noise, sixWaySmoke } from '../kit/maps';
import { columns, paving } from '../kit/masonry';
import {
  ANY_ANGLE,
  UP,
  alphaOverLife,
  bright,
  burst,
  drag,
  gravity,
  sizeOverLife,
  spin,
} from '../kit/shorthand';
import { glow, ring, star } from '../kit/textures';
import type { Demo } from '../stage/demo';

const duration = 2.6;
const layer = {
  duration,
  position: [0, 0.5, 0],
  rotation: UP,
  worldSpace: true,
};
const single = {
  ...layer,
  ...burst(1),
  shape: { type: 'point' },
  startSpeed: 0,
} as const;
const spreads = sizeOverLife(0, 0.6, 0.9, 1);

export default {
  emitters: [
    {
      ...layer,
      ...burst(70),
      ...sixWaySmoke,
      name: 'dust',
      sortMode: 'oldestInFront',
      shape: { type: 'circle', radius: 0.6 },
      startLife: [1.2, 2.3],
      startSpeed: [9, 13],
      startSize: [1.8, 3],
      startRotation: ANY_ANGLE,
      startColor: '#b8aca0',
      softParticles: true,
      softFarFade: 0.6,
      behaviors: [
        drag(2.2),
        spin(1),
        sizeOverLife(0.2, 0.8, 1.1, 1.3),
        alphaOverLife(0.45, 0.26, 0.1, 0),
      ],
    },
    {
      ...single,
      name: 'ring',
      position: [0, 0.04, 0],
      startLife: 1,
      startSize: 16,
      startColor: '#50b0ff',
      renderMode: 'horizontal',
      material: { map: ring },
      intensity: 1.6,
      dissolve: { map: noise, tiling: [4, 4], softness: 0.9 },
      renderOrder: -1,
      behaviors: [spreads, alphaOverLife(1, 0.6, 0)],
    },
    {
      ...single,
      name: 'wave',
      startLife: 1,
      startSize: 7,
      startColor: [1.3, 1.9, 2.8],
      renderMode: 'mesh',
      instancingGeometry: new SphereGeometry(1, 48, 24),
      material: { side: 0 },
      refraction: { strength: 0.9 },
      rim: { mode: 'fade', power: 1.5 },
      softParticles: true,
      renderOrder: 1,
      behaviors: [spreads, alphaOverLife(1, 0.8, 0)],
    },
    {
      ...single,
      name: 'flash',
      position: [0, 1, 0],
      startLife: 1.1,
      startSize: 6,
      startColor: '#70b8ff',
      material: { map: star },
      intensity: 5,
      softParticles: true,
      light: { intensity: 120, fade: 0 },
      renderOrder: 2,
      behaviors: [alphaOverLife(1, 0.35, 0.12, 0.04, 0)],
    },
    {
      ...layer,
      ...burst(120),
      name: 'sparks',
      shape: { type: 'hemisphere' },
      startLife: [0.5, 1.6],
      startSpeed: [4, 15],
      startSize: [0.04, 0.08],
      startColor: bright('#70c0ff', 7),
      renderMode: 'stretched',
      rendererEmitterSettings: { speedFactor: 1.2, lengthFactor: 1 },
      material: { map: glow },
      renderOrder: 2,
      behaviors: [drag(1.6), gravity(5), alphaOverLife(1, 1, 0)],
    },
  ],
  camera: { from: [0, 5.5, 14], at: [0, 1.3, 0] },
  sky: ['#101830', '#343850'],
  opensAt: 0.36,
  length: duration,
  setUp({ scene }) {
    const moon = new DirectionalLight('#ffd8b0', 1.4);
    moon.position.set(-4, 4, 2);
    scene.add(paving('#8c8480', 11), columns('#a09890', 7, 13), moon);
    scene.add(new HemisphereLight('#8090c8', '#201c20', 0.7));
  },
} satisfies Demo;
