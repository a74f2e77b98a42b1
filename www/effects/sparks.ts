import { CylinderGeometry, HemisphereLight, IcosahedronGeometry } from 'three';
import { ground, lamp, solid } from '../kit/props';
import {
  ANY_ANGLE,
  bright,
  colorOverLife,
  drag,
  gravity,
  sizeOverLife,
} from '../kit/shorthand';
import { glow, star } from '../kit/textures';
import type { Demo } from '../stage/demo';

const position = [-2.6, 2.4, 0];

export default {
  emitters: [
    {
      name: 'sparks',
      position,
      rotation: [0, Math.PI / 2, 0],
      worldSpace: true,
      shape: { type: 'cone', radius: 0.02, angle: 0.38 },
      emissionOverTime: 1100,
      startLife: [0.8, 2.6],
      startSpeed: [2, 7],
      startSize: [0.015, 0.04],
      renderMode: 'stretched',
      rendererEmitterSettings: { speedFactor: 2.2, lengthFactor: 1 },
      material: { map: glow },
      behaviors: [
        gravity(9.8),
        drag(0.3),
        { type: 'ApplyCollision', radius: 0.02 },
        colorOverLife(
          [bright('#ffc070', 4), bright('#ff8a24', 6), bright('#ff3008', 3)],
          [1, 1, 1, 0],
        ),
      ],
    },
    {
      name: 'arc',
      position,
      shape: { type: 'point' },
      emissionOverTime: 40,
      startLife: 0.1,
      startSpeed: 0,
      startSize: [0.6, 1.6],
      startRotation: ANY_ANGLE,
      startColor: bright('#80b4ff', 2.5),
      material: { map: star },
      behaviors: [sizeOverLife(1, 1, 0.8, 0.2)],
    },
  ],
  camera: { from: [1.4, 2.8, 8.4], at: [0.2, 1.1, 0] },
  opensAt: 2.6,
  setUp({ scene, world }) {
    world.addCollider({ type: 'plane', bounce: 0.5, friction: 0.25 });
    world.addCollider({
      type: 'sphere',
      position: [0.4, 0.75, 0],
      radius: 0.75,
      bounce: 0.6,
    });
    scene.add(
      ground('#4c4a50'),
      solid(new IcosahedronGeometry(0.75, 3), '#565c6c', [0.4, 0.75, 0]),
    );
    scene.add(
      solid(new CylinderGeometry(0.04, 0.1, 2.35), '#565c6c', [-2.62, 1.17, 0]),
    );
    scene.add(
      lamp('#9cc4ff', 14, [-2.4, 2.5, 0.4]),
      lamp('#ff7a28', 14, [-0.5, 1.6, 1]),
    );
    scene.add(new HemisphereLight('#8090c0', '#301000', 0.4));
  },
} satisfies Demo;
