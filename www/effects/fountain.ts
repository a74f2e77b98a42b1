import type { EmitterDescription, ShapeDescription } from 'emberwake';
import { ParticlePointsMaterial, bindGeometry } from 'emberwake/three';
import { AdditiveBlending, Points } from 'three';
import { ground, lamp } from '../kit/props';
import { UP, colorOverLife, drag, gravity } from '../kit/shorthand';
import type { Demo } from '../stage/demo';

function jets(
  name: string,
  drops: number,
  speed: number,
  shape: ShapeDescription,
  color: string,
): EmitterDescription {
  return {
    name,
    shape,
    rotation: UP,
    position: [0, 0.05, 0],
    worldSpace: true,
    emissionOverTime: drops / 2.5,
    startLife: 2.5,
    startSpeed: [speed * 0.8, speed],
    startSize: [0.01, 0.028],
    behaviors: [
      { type: 'ForceOverLife', x: [-0.25, 0.25], z: [-0.25, 0.25] },
      gravity(9.8),
      drag(0.15),
      { type: 'ApplyCollision' },
      colorOverLife(['#d8f4ff', color, '#1c48ff'], [0.3, 0.8, 0.7, 0.4, 0]),
    ],
  };
}

export default {
  emitters: [
    jets(
      'plume',
      80_000,
      11,
      { type: 'cone', radius: 0.1, angle: 0.13 },
      '#58d0ff',
    ),
    jets(
      'crown',
      70_000,
      8.6,
      { type: 'cone', radius: 0.5, angle: 0.3, thickness: 0, spread: 1 / 12 },
      '#20a0ff',
    ),
    jets(
      'skirt',
      50_000,
      5.6,
      { type: 'cone', radius: 1, angle: 0.6, thickness: 0, spread: 1 / 24 },
      '#7a60ff',
    ),
  ],
  draw(emitter) {
    // position, color and size are views of wasm memory. Any material that reads them will do.
    const geometry = bindGeometry(emitter, { smooth: true });
    return new Points(
      geometry,
      new ParticlePointsMaterial({ blending: AdditiveBlending }),
    );
  },
  camera: { from: [0, 4, 13], at: [0, 2.7, 0] },
  opensAt: 2.6,
  length: 5,
  setUp({ scene, world }) {
    world.addCollider({ type: 'plane', bounce: 0.25, friction: 0.5 });
    scene.add(ground('#30486c', 9), lamp('#48a8ff', 60, [0, 2, 0]));
  },
} satisfies Demo;
