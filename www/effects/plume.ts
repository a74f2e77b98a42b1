import { DirectionalLight, HemisphereLight } from 'three';
import { sixWaySmoke } from '../kit/maps';
import { cabin, ground, logs, pines, stoneRing } from '../kit/props';
import {
  ANY_ANGLE,
  UP,
  colorOverLife,
  drag,
  sizeOverLife,
  spin,
} from '../kit/shorthand';
import type { Demo } from '../stage/demo';

export default {
  emitters: [
    {
      ...sixWaySmoke,
      name: 'smoke',
      position: [0, 0.4, 0],
      rotation: UP,
      worldSpace: true,
      shape: { type: 'cone', radius: 0.3, angle: 0.22 },
      emissionOverTime: 13,
      startLife: [5, 7],
      startSpeed: [1.6, 2.4],
      startSize: [2.6, 3.8],
      startRotation: ANY_ANGLE,
      sortMode: 'oldestInFront',
      castShadow: true,
      // The maps hold the shadows within the smoke.
      receiveShadow: false,
      softParticles: true,
      softFarFade: 0.4,
      cameraFade: { near: 1, far: 4 },
      behaviors: [
        drag(0.45),
        { type: 'ForceOverLife', x: [0.15, 0.45], y: 0.3 },
        spin(0.35),
        sizeOverLife(0.25, 0.75, 1, 1.25),
        colorOverLife(
          ['#8c847c', '#d8d4d0', '#f0f0f0', '#fff'],
          [0, 0.9, 0.85, 0.7, 0.5, 0.3, 0.12, 0],
        ),
      ],
    },
  ],
  camera: { from: [1, 6, 17], at: [1.5, 3.2, 0] },
  sky: ['#3468b8', '#b8c8d0'],
  opensAt: 8,
  onlyMovesScenery: true,
  setUp({ scene }) {
    const sun = new DirectionalLight('#ffe4c0', 4.5);
    sun.castShadow = true;
    Object.assign(sun.shadow, { radius: 2, intensity: 0.8 });
    sun.shadow.mapSize.setScalar(2048);
    Object.assign(sun.shadow.camera, {
      left: -13,
      right: 13,
      top: 13,
      bottom: -13,
    });
    const house = cabin('#7c3c2c').translateX(-5).translateZ(-2).rotateY(0.5);
    scene.add(
      ground('#5c7040', 40),
      pines('#3c6c44', 10, 12),
      house,
      logs(),
      stoneRing(0.95, 14),
    );
    scene.add(sun, new HemisphereLight('#88a8e8', '#54503c', 0.9));
    return (time) =>
      sun.position.setFromSphericalCoords(30, 0.8, time * 0.12 - 2.6);
  },
} satisfies Demo;
