import { DirectionalLight, HemisphereLight, Vector3 } from 'three';
import { rocketShip } from '../kit/props';
import {
  ANY_ANGLE,
  alphaOverLife,
  bright,
  colorOverLife,
  drag,
  gravity,
  sizeOverLife,
  spin,
} from '../kit/shorthand';
import { glow, smoke } from '../kit/textures';
import type { Demo } from '../stage/demo';

export default {
  emitters: [
    {
      name: 'smoke',
      position: [0, 0, 0.7],
      worldSpace: true,
      shape: { type: 'cone', radius: 0.05, angle: 0.5 },
      // Births by distance leave no gaps, however fast it flies.
      emissionOverDistance: 16,
      startLife: [1.6, 2.6],
      startSpeed: [0.5, 1.6],
      startSize: [0.7, 1.3],
      startRotation: ANY_ANGLE,
      material: { map: smoke, blending: 'normal' },
      renderOrder: -1,
      behaviors: [
        drag(2),
        spin(1),
        sizeOverLife(0.25, 0.9, 1.1, 1.4),
        colorOverLife(
          [bright('#ff9a48', 2), '#e6c4c0', '#a8a4c8', '#7078a8', '#4c5488'],
          [0.8, 0.6, 0.3, 0],
        ),
      ],
    },
    {
      name: 'flame',
      shape: { type: 'cone', radius: 0.06, angle: 0.08 },
      emissionOverTime: 260,
      startLife: [0.15, 0.3],
      startSpeed: [4, 6],
      startSize: [0.35, 0.55],
      material: { map: glow },
      behaviors: [
        sizeOverLife(0.6, 1.3, 0.8, 0.2),
        colorOverLife(
          [bright('#80b8ff', 3), bright('#ffb040', 4), bright('#ff4410', 3)],
          [1, 0.8, 0],
        ),
      ],
    },
    {
      name: 'sparks',
      worldSpace: true,
      shape: { type: 'cone', radius: 0.1, angle: 0.6 },
      emissionOverTime: 140,
      startLife: [0.4, 1.2],
      startSpeed: [1, 5],
      startSize: [0.04, 0.1],
      startColor: bright('#ffb050', 7),
      material: { map: glow },
      behaviors: [drag(1.5), gravity(2), alphaOverLife(1, 1, 0)],
    },
  ],
  camera: { from: [0, 0, 13], at: [0, 0, 0] },
  sky: ['#101638', '#4c3458'],
  opensAt: 3.6,
  setUp({ scene, anchor }) {
    anchor.add(rocketShip());
    scene.add(
      new HemisphereLight('#c8d4ff', '#804050', 1.6),
      new DirectionalLight('#fff', 2),
    );
    const [velocity, goal] = [new Vector3(), new Vector3()];
    return (time, seconds, pointer) => {
      if (time === 0) {
        anchor.position.set(0, 0, 0);
        velocity.set(4, 4, 0);
      }
      if (pointer) goal.copy(pointer);
      else
        goal.set(
          4 * Math.sin(time * 1.3),
          2.3 * Math.sin(time * 2.6),
          Math.cos(time * 1.3),
        );
      velocity.addScaledVector(goal.sub(anchor.position), 9 * seconds);
      velocity.multiplyScalar(Math.exp(-3.5 * seconds)).clampLength(3, 14);
      anchor.position.addScaledVector(velocity, seconds);
      anchor.lookAt(goal.subVectors(anchor.position, velocity));
    };
  },
} satisfies Demo;
