import {
  CylinderGeometry,
  DirectionalLight,
  HemisphereLight,
  MeshStandardMaterial,
} from 'three';
import { ground, pines } from '../kit/props';
import {
  UP,
  bright,
  burst,
  curve,
  drag,
  gravity,
  sizeOverLife,
} from '../kit/shorthand';
import { glow, star } from '../kit/textures';
import { gnome, openChest } from '../kit/treasure';
import type { Demo } from '../stage/demo';

const starts = (subParticleSystem: string) =>
  ({ type: 'EmitSubParticleSystem', subParticleSystem }) as const;

export default {
  emitters: [
    {
      name: 'coins',
      parameters: { player: { default: [3, 0.6, 0] } },
      position: [0, 0.7, 0],
      rotation: UP,
      worldSpace: true,
      shape: { type: 'cone', radius: 0.3, angle: 0.4 },
      emissionOverTime: 40,
      startLife: 4,
      startSpeed: [5, 7.5],
      startSize: 0.15,
      startRotation: { type: 'RandomQuat' },
      renderMode: 'mesh',
      instancingGeometry: new CylinderGeometry(1, 1, 0.22, 14),
      material: new MeshStandardMaterial({
        color: '#ffc233',
        emissive: '#7a4400',
        metalness: 0.6,
        roughness: 0.35,
      }),
      behaviors: [
        gravity(9.8),
        {
          type: 'Rotation3DOverLife',
          angularVelocity: { type: 'Euler', angleX: [6, 14] },
        },
        {
          type: 'Homing',
          target: { type: 'Parameter', name: 'player' },
          delay: [0.45, 0.75],
          speed: curve(3, 14, 20, 20),
          steering: 3,
          radius: 0.3,
        },
        { ...starts('glitter'), mode: 'birth', endWithParent: true },
        { ...starts('pickup'), mode: 'arrival' },
      ],
    },
    {
      name: 'glitter',
      worldSpace: true,
      duration: 4,
      shape: { type: 'sphere', radius: 0.05 },
      emissionOverTime: 0,
      emissionOverDistance: 12,
      startLife: [0.15, 0.4],
      startSpeed: 0.1,
      startSize: [0.05, 0.12],
      startColor: bright('#ffb030', 2.5),
      material: { map: glow },
      behaviors: [sizeOverLife(1, 1, 0.5, 0)],
    },
    {
      ...burst(3),
      name: 'pickup',
      worldSpace: true,
      shape: { type: 'sphere', radius: 0.1 },
      startLife: [0.25, 0.5],
      startSpeed: [1, 4],
      startSize: [0.25, 0.55],
      startColor: bright('#ffe08a', 3),
      material: { map: star },
      behaviors: [drag(5), sizeOverLife(0.3, 1.6, 0.6, 0)],
    },
  ],
  camera: { from: [0, 3, 8.2], at: [0, 1.4, 0] },
  sky: ['#1a2450', '#54487c'],
  opensAt: 3.9,
  setUp({ scene, playback }) {
    const player = gnome();
    const moon = new DirectionalLight('#ffe8d0', 2);
    moon.position.set(2, 5, 6);
    scene.add(ground('#34584c'), pines('#3c6c64', 6), openChest(), player);
    scene.add(moon, new HemisphereLight('#90a0f0', '#403020', 1.2));
    return (time) => {
      const angle = time * 0.9 + 3.6;
      const hop = 0.15 * Math.abs(Math.sin(time * 9));
      player.position.set(
        3.2 * Math.sin(angle),
        0.6 + hop,
        2.4 * Math.cos(angle),
      );
      player.rotation.y = angle + Math.PI / 2;
      playback.set('player', player.position);
    };
  },
} satisfies Demo;
