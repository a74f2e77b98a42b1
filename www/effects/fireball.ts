import type { BehaviorDescription } from 'emberwake';
import { BoxGeometry, DirectionalLight, HemisphereLight } from 'three';
import { ground, solid } from '../kit/props';
import {
  ANY_ANGLE,
  alphaOverLife,
  bright,
  burst,
  colorOverLife,
  drag,
  gravity,
  sizeOverLife,
  spin,
} from '../kit/shorthand';
import { glow, smoke } from '../kit/textures';
import type { Demo } from '../stage/demo';

const ELEMENTS = ['#ff5410', '#2080ff', '#30e040', '#c040ff'];
const duration = 0.7;

/** The children are white, and take their colour from the ball. */
const starts = (subParticleSystem: string, mode: 'birth' | 'collision') =>
  ({
    type: 'EmitSubParticleSystem',
    subParticleSystem,
    mode,
    inherit: ['color'],
    endWithParent: mode === 'birth',
  }) satisfies BehaviorDescription;

const flames = {
  worldSpace: true,
  startRotation: ANY_ANGLE,
  material: { map: smoke },
  behaviors: [
    drag(4),
    gravity(-3),
    spin(3),
    sizeOverLife(0.7, 1.3, 1, 0.5),
    colorOverLife([bright('#fff', 2), '#aaa', '#444'], [0.7, 0.5, 0]),
  ],
};

export default {
  emitters: [
    {
      ...burst(1),
      name: 'ball',
      parameters: { element: ELEMENTS[0] },
      duration,
      worldSpace: true,
      position: [-5, 1.4, 0],
      rotation: [-Math.PI / 2, 1.25, 0],
      shape: { type: 'cone', radius: 0.2, angle: 0.12 },
      startSpeed: 10,
      startSize: 1.3,
      light: { intensity: 25 },
      startColor: {
        type: 'Parameter',
        name: 'element',
        scale: [1.5, 1.5, 1.5],
      },
      material: { map: glow },
      behaviors: [
        gravity(5),
        { type: 'ApplyCollision', kill: true },
        starts('tail', 'birth'),
        starts('blast', 'collision'),
        starts('sparks', 'collision'),
      ],
    },
    {
      ...flames,
      name: 'tail',
      shape: { type: 'sphere', radius: 0.1 },
      emissionOverTime: 200,
      startLife: [0.2, 0.45],
      startSpeed: [0.2, 1.5],
      startSize: [0.4, 0.7],
    },
    {
      ...flames,
      ...burst(45),
      name: 'blast',
      softParticles: true,
      light: { intensity: 30 },
      shape: { type: 'hemisphere', radius: 0.2 },
      startLife: [0.4, 0.9],
      startSpeed: [2, 7],
      startSize: [0.7, 1.3],
    },
    {
      ...burst(90),
      name: 'sparks',
      worldSpace: true,
      shape: { type: 'hemisphere', radius: 0.1 },
      startLife: [0.5, 1.4],
      startSpeed: [3, 10],
      startSize: 0.05,
      startColor: bright('#fff', 8),
      renderMode: 'stretched',
      rendererEmitterSettings: { speedFactor: 0.8 },
      material: { map: glow },
      behaviors: [
        drag(1),
        gravity(9),
        { type: 'ApplyCollision', bounce: 0.4 },
        alphaOverLife(1, 1, 0),
      ],
    },
  ],
  camera: { from: [-4.5, 3.4, 10], at: [0.2, 1.8, 0] },
  sky: ['#0a0c1a', '#1c1e30'],
  opensAt: 1.25,
  setUp({ scene, world, playback }) {
    const size = [0.6, 4.4, 5] as const;
    world.addCollider({ type: 'plane' });
    world.addCollider({ type: 'box', size, position: [4, 2.2, 0] });
    scene.add(
      ground('#4a4854', 12),
      solid(new BoxGeometry(...size), '#66606c', [4, 2.2, 0]),
      new HemisphereLight('#8090c0', '#101018', 2),
      new DirectionalLight('#c0c8ff', 0.5),
    );
    return (time) => {
      const shot = Math.round(time / duration);
      playback.set('element', ELEMENTS[shot % ELEMENTS.length]);
    };
  },
} satisfies Demo;
