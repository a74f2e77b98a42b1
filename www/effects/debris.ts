import {
  AxisAngleGenerator,
  type EmitterDescription,
  IntervalValue,
  RandomQuatGenerator,
} from 'emberwake';
import {
  DirectionalLight,
  DodecahedronGeometry,
  HemisphereLight,
  MeshStandardMaterial,
  OctahedronGeometry,
} from 'three';
import { ground, lamp, stoneRing } from '../kit/props';
import {
  ANY_ANGLE,
  UP,
  bright,
  colorOverLife,
  drag,
  gravity,
  sizeOverLife,
} from '../kit/shorthand';
import { smoke } from '../kit/textures';
import type { Demo } from '../stage/demo';

const thrown: EmitterDescription = {
  position: [0, 0.2, 0],
  rotation: UP,
  worldSpace: true,
  shape: { type: 'cone', radius: 0.4, angle: 0.38 },
  startLife: [2.5, 3.5],
  startSpeed: [4.5, 8.4],
  startRotation: new RandomQuatGenerator(),
  renderMode: 'mesh',
  castShadow: true,
  behaviors: [
    gravity(9.8),
    { type: 'ApplyCollision', radius: 0.1 },
    {
      type: 'Rotation3DOverLife',
      angularVelocity: new AxisAngleGenerator(
        [0.6, 0, 0.8],
        new IntervalValue(-4, 4),
      ),
    },
    sizeOverLife(1, 1, 1.5, 0),
  ],
};

export default {
  emitters: [
    {
      ...thrown,
      name: 'rocks',
      emissionOverTime: 90,
      startSize: [0.06, 0.22],
      startColor: ['#5c5660', '#b09c88'],
      instancingGeometry: new DodecahedronGeometry().scale(1, 0.7, 0.85),
      material: new MeshStandardMaterial({ roughness: 0.8 }),
    },
    {
      ...thrown,
      name: 'crystals',
      emissionOverTime: 35,
      startSize: [0.08, 0.18],
      startColor: ['#10e0d0', '#3c8cff'],
      instancingGeometry: new OctahedronGeometry().scale(0.8, 1.8, 0.8),
      material: new MeshStandardMaterial({
        roughness: 0.3,
        metalness: 0.2,
        emissive: '#06404e',
      }),
    },
    {
      name: 'vent',
      position: [0, 0.3, 0],
      rotation: UP,
      shape: { type: 'cone', radius: 0.4, angle: 0.3 },
      emissionOverTime: 24,
      startLife: 1.2,
      startSpeed: [2, 4],
      startRotation: ANY_ANGLE,
      material: { map: smoke },
      behaviors: [
        drag(1.5),
        sizeOverLife(0.8, 1.2, 1.6, 2),
        colorOverLife([bright('#30e8ff', 2), '#1838c0'], [0.25, 0.06, 0]),
      ],
    },
  ],
  camera: { from: [0, 4.2, 9.6], at: [0, 1.5, 0] },
  sky: ['#121828', '#2c3044'],
  opensAt: 3.2,
  setUp({ scene, world }) {
    world.addCollider({ type: 'plane', bounce: 0.35, friction: 0.45 });
    const sun = Object.assign(new DirectionalLight('#ffd8ac', 2.6), {
      castShadow: true,
    });
    sun.position.set(-5, 8, 3);
    sun.shadow.mapSize.setScalar(1024);
    scene.add(
      ground('#77706c', 10),
      stoneRing(0.8, 12),
      sun,
      lamp('#30d8ff', 14, [0, 0.8, 0]),
    );
    scene.add(new HemisphereLight('#7c90d0', '#201810', 0.7));
  },
} satisfies Demo;
