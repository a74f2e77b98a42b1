import { DirectionalLight, HemisphereLight, MathUtils } from 'three';
import { lamp, rocketShip } from '../kit/props';
import {
  alphaOverLife,
  bright,
  colorOverLife,
  drag,
  sizeOverLife,
} from '../kit/shorthand';
import { glow } from '../kit/textures';
import type { Demo } from '../stage/demo';

/** From idling to full thrust. */
const throttled = <Value>(from: Value, to: Value) =>
  ({ type: 'Parameter', name: 'throttle', from, to }) as const;

export default {
  emitters: [
    {
      name: 'plume',
      parameters: { throttle: { default: 0.5, min: 0, max: 1 } },
      shape: { type: 'cone', radius: throttled(0.05, 0.12), angle: 0.07 },
      emissionOverTime: throttled(200, 900),
      startLife: [0.25, 0.45],
      startSpeed: throttled([0.8, 1.6], [7, 11]),
      startSize: throttled([0.25, 0.35], [0.4, 0.6]),
      material: { map: glow },
      behaviors: [
        sizeOverLife(0.7, 1.4, 1, 0.3),
        colorOverLife(['#ffb060', '#ff6418', '#b02008'], [0.6, 0.4, 0]),
      ],
    },
    {
      name: 'core',
      shape: { type: 'cone', radius: 0.05, angle: 0 },
      emissionOverTime: throttled(60, 700),
      startLife: [0.1, 0.2],
      startSpeed: throttled([0.5, 1], [9, 12]),
      startSize: 0.3,
      startColor: throttled(bright('#ff9030', 1), bright('#3c78ff', 3)),
      material: { map: glow },
      behaviors: [sizeOverLife(1, 1, 0.6, 0), alphaOverLife(1, 0.6, 0)],
    },
    {
      name: 'sparks',
      shape: { type: 'cone', radius: 0.1, angle: 0.3 },
      emissionOverTime: { type: 'Parameter', name: 'throttle', scale: 160 },
      startLife: [0.3, 0.8],
      startSpeed: throttled([1, 3], [6, 14]),
      startSize: [0.02, 0.04],
      startColor: bright('#ffb050', 6),
      renderMode: 'stretched',
      rendererEmitterSettings: { speedFactor: 0.8 },
      material: { map: glow },
      behaviors: [drag(1.5), alphaOverLife(1, 1, 0)],
    },
  ],
  camera: { from: [0, 1, 7.5], at: [0, 0, 0] },
  sky: ['#070a18', '#1c1c38'],
  opensAt: 2.4,
  setUp({ scene, anchor, playback }) {
    const light = lamp('#ff9050', 0, [0, 0.5, 0.6]);
    anchor.add(rocketShip(), light).position.set(-1.2, 0.3, 0);
    anchor.lookAt(6, -1.5, 2);
    scene.add(
      new HemisphereLight('#c8d4ff', '#402838', 1.2),
      new DirectionalLight('#fff', 1.5),
    );
    return (time, _seconds, pointer) => {
      const wave = 0.5 - 0.6 * Math.cos(time * 1.2);
      const throttle = pointer ? 0.5 + pointer.x / 6 : wave;
      playback.set('throttle', throttle);
      light.intensity = MathUtils.clamp(throttle, 0.1, 1) * 5;
    };
  },
} satisfies Demo;
