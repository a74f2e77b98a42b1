import { Bezier, type EmitterDescription, PiecewiseBezier } from 'emberwake';
import { DirectionalLight, HemisphereLight, MathUtils } from 'three';
import { ground } from '../kit/props';
import { runner } from '../kit/runner';
import {
  alphaOverLife,
  bright,
  drag,
  gravity,
  sizeOverLife,
} from '../kit/shorthand';
import { glow } from '../kit/textures';
import type { Demo } from '../stage/demo';

const LOOP = 5;

/** A rate that swells while the body fades. */
const swell = (peak: number) =>
  new PiecewiseBezier([
    [new Bezier(0, 0, 0, 0), 0],
    [new Bezier(0, 0, peak, peak), 0.15],
    [new Bezier(peak, peak, peak, 0), 0.45],
    [new Bezier(0, 0, 0, 0), 0.65],
  ]);

const shed: EmitterDescription = {
  duration: LOOP,
  worldSpace: true,
  startSpeed: [0, 0.1],
  behaviors: [
    drag(1.5),
    gravity(-0.5),
    { type: 'ApplyFields' },
    sizeOverLife(1, 1, 0.6, 0.2),
    alphaOverLife(1, 0.9, 0),
  ],
};

export default {
  emitters: [
    {
      ...shed,
      name: 'dust',
      // Each mote leaves with the colour and some of the speed of its spot.
      shape: { type: 'mesh', inheritColor: true, inheritVelocity: 0.6 },
      emissionOverTime: swell(80_000),
      startLife: [0.4, 1.8],
      startSize: [0.008, 0.026],
      material: { map: glow, blending: 'normal' },
    },
    {
      ...shed,
      name: 'embers',
      shape: { type: 'mesh', inheritVelocity: 0.3 },
      emissionOverTime: swell(600),
      startLife: [0.6, 2],
      startSize: [0.012, 0.035],
      startColor: bright('#ffc070', 6),
      material: { map: glow },
    },
  ],
  camera: { from: [0.9, 1.25, 3.6], at: [0.05, 0.95, 0] },
  sky: ['#0c1024', '#282440'],
  opensAt: 2.05,
  length: LOOP,
  setUp({ scene, world, playback }) {
    const { mesh, stride } = runner();
    playback.mesh = mesh;
    world.addField({ type: 'curlNoise', scale: 0.45, strength: 2.2 });
    world.addField({ type: 'wind', velocity: [-2, 0, 0], strength: 0.6 });
    const sun = new DirectionalLight('#ffe8d0', 2.5);
    sun.position.set(3, 4, 3);
    scene.add(mesh, sun, ground('#3c3c58', 6));
    scene.add(new HemisphereLight('#90a8ff', '#302030', 1.2));
    return (time) => {
      const now = time % LOOP;
      stride(now * 5.4);
      mesh.position.x = now * 1.25 - 2;
      mesh.material.opacity = 1 - MathUtils.smoothstep(now, 1.3, 2.9);
    };
  },
} satisfies Demo;
