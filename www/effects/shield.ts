import { Bezier, PiecewiseBezier } from 'emberwake';
import { HemisphereLight, OctahedronGeometry } from 'three';
import { cells, noise } from '../kit/maps';
import { cellDome, columns, paving } from '../kit/masonry';
import { solid } from '../kit/props';
import { UP, alphaOverLife, bright, burst, gravity } from '../kit/shorthand';
import { glow } from '../kit/textures';
import type { Demo } from '../stage/demo';

const duration = 6;
/** It forms, holds, and goes. */
const overLife = (gone: number, whole: number) =>
  new PiecewiseBezier([
    [new Bezier(gone, (gone + whole) / 2, whole, whole), 0],
    [new Bezier(whole, whole, whole, whole), 0.25],
    [new Bezier(whole, (gone + whole) / 2, (gone + whole) / 2, gone), 0.5],
  ]);

export default {
  emitters: [
    {
      ...burst(1),
      name: 'shield',
      duration,
      position: [0, 0.7, 0],
      shape: { type: 'point' },
      startLife: duration - 0.2,
      startSpeed: 0,
      startSize: 2.2,
      startColor: '#28a8ff',
      renderMode: 'mesh',
      instancingGeometry: cellDome(),
      material: { map: cells, transparent: true, blending: 'additive' },
      uv: { scroll: [0, -0.35] },
      intensity: 1.3,
      rim: { color: bright('#2890ff', 7), power: 2.5 },
      dissolve: {
        map: noise,
        channel: 'uv1',
        tiling: [0.4, 0.4],
        amount: overLife(1, 0),
        softness: 0.02,
        edgeWidth: 0.035,
        edgeColor: bright('#ff7820', 14),
      },
      light: { intensity: overLife(0, 14) },
    },
    {
      name: 'motes',
      duration,
      position: [0, 0.7, 0],
      rotation: UP,
      shape: { type: 'hemisphere', radius: 2.2, thickness: 0 },
      emissionOverTime: overLife(160, 0),
      startLife: [0.5, 1.1],
      startSpeed: [0, 0.4],
      startSize: [0.03, 0.08],
      startColor: bright('#ff9440', 8),
      material: { map: glow },
      behaviors: [gravity(-0.8), alphaOverLife(0, 1, 0.6, 0)],
    },
  ],
  camera: { from: [2.5, 3, 7.6], at: [0, 1.25, 0] },
  sky: ['#080c1c', '#141a2c'],
  opensAt: 4.2,
  length: duration,
  onlyMovesScenery: true,
  setUp({ scene }) {
    const relic = solid(
      new OctahedronGeometry(0.4).scale(1, 1.9, 1),
      '#e8d8b0',
      [0, 1.75, 0],
    );
    scene.add(paving('#77747c', 11), columns('#8a8690', 9, 15), relic);
    scene.add(new HemisphereLight('#8090c8', '#302838', 1.3));
    return (time) => (relic.rotation.y = time / 2);
  },
} satisfies Demo;
