import {
  DirectionalLight,
  Group,
  HemisphereLight,
  MathUtils,
  Vector3,
} from 'three';
import { ground, knight, lamp, swordArm } from '../kit/props';
import {
  ANY_ANGLE,
  alphaOverLife,
  bright,
  burst,
  colorOverLength,
  colorOverLife,
  drag,
  gravity,
  sizeOverLife,
} from '../kit/shorthand';
import { glow, star, sweep } from '../kit/textures';
import type { Demo } from '../stage/demo';

/** Seconds for one blow, and when in it the swords meet. */
const BLOW = 0.9;
const CLASH = 0.6;
/** The plane of each blow, as an angle about the line between the two. */
const TILTS = [1, 1.55, 1.2, 1.7];
const FIGHTERS = [
  { name: 'frost', side: 1, coat: '#2848a0', hot: '#70c8ff', cool: '#1860ff' },
  { name: 'flame', side: -1, coat: '#a02820', hot: '#ffa850', cool: '#ff3808' },
];
const clash = { position: [0, 1.35, 0], duration: BLOW, worldSpace: true };

// A blade that is a child of its sword needs no parameters. Here one play has both.
const slash = ({
  name,
  hot,
  cool,
}: (typeof FIGHTERS)[number]): Demo['emitters'][0] => ({
  name,
  renderMode: 'blade',
  rendererEmitterSettings: {
    hilt: { type: 'Parameter', name: `${name}Hilt` },
    tip: { type: 'Parameter', name: `${name}Tip` },
    lifetime: 0.22,
    taper: 0.5,
  },
  parameters: { [`${name}Hilt`]: [0, 0, 0], [`${name}Tip`]: [0, 0, 0] },
  material: { map: sweep },
  behaviors: [
    colorOverLength(
      [bright(hot, 2.5), bright(cool, 3), bright(cool, 1.5)],
      [1, 0.9, 0.4],
    ),
  ],
});

export default {
  emitters: [
    ...FIGHTERS.map(slash),
    {
      name: 'sparks',
      ...clash,
      ...burst(70, CLASH),
      shape: { type: 'sphere', radius: 0.05 },
      startLife: [0.25, 0.9],
      startSpeed: [1.5, 9],
      startSize: [0.015, 0.04],
      renderMode: 'stretched',
      rendererEmitterSettings: { speedFactor: 2, lengthFactor: 1 },
      material: { map: glow },
      behaviors: [
        gravity(9),
        drag(2),
        colorOverLife([bright('#ffe0b0', 8), bright('#ff6018', 5)], [1, 1, 0]),
      ],
    },
    {
      name: 'flash',
      ...clash,
      ...burst(2, CLASH),
      shape: { type: 'point' },
      startLife: 0.18,
      startSpeed: 0,
      startSize: [1.6, 2.6],
      startRotation: ANY_ANGLE,
      startColor: bright('#ffe8c8', 1.8),
      material: { map: star },
      behaviors: [sizeOverLife(0.6, 1.4, 1, 0.5), alphaOverLife(1, 0.5, 0)],
    },
  ],
  camera: { from: [1.3, 6, 6.7], at: [0, 1.1, 0] },
  opensAt: 0.7,
  setUp({ scene, playback }) {
    const flash = lamp('#ffc890', 0, [0, 1.4, 0.3]);
    const sun = new DirectionalLight('#b0c0ff', 1.2);
    sun.position.set(-2, 4, 3);
    scene.add(
      ground('#4c4a58'),
      new HemisphereLight('#8090c0', '#301810', 0.9),
      sun,
      flash,
    );
    const fighters = FIGHTERS.map(({ name, coat, side }) => {
      const arm = swordArm();
      const body = new Group()
        .add(knight(coat), arm)
        .rotateY(side === 1 ? 0 : Math.PI);
      arm.position.y = 1.35;
      scene.add(body);
      return { body, arm, side, hilt: `${name}Hilt`, tip: `${name}Tip` };
    });
    const point = new Vector3();
    return (time, seconds) => {
      const blow = Math.floor((time + seconds) / BLOW);
      const moment = time + seconds - blow * BLOW;
      const raised = MathUtils.smootherstep(moment, 0, CLASH - 0.12);
      const struck = MathUtils.smootherstep(moment, CLASH - 0.17, CLASH + 0.17);
      // Each blow begins where the last one ended, and so goes the other way.
      const way = blow % 2 ? -1 : 1;
      const tilt = MathUtils.lerp(
        TILTS[(blow + 3) % 4],
        TILTS[blow % 4],
        raised,
      );
      for (const { body, arm, side, hilt, tip } of fighters) {
        body.position.x = -side * (2.1 - 0.45 * Math.sin(struck * Math.PI));
        arm.rotation.set(
          side < 0 ? tilt : tilt - 2.6,
          0,
          way * (1.9 - 3.8 * struck),
        );
        arm.updateWorldMatrix(true, false);
        playback.set(hilt, arm.localToWorld(point.set(0.7, 0, 0)));
        playback.set(tip, arm.localToWorld(point.set(2.08, 0, 0)));
      }
      flash.intensity =
        moment > CLASH ? 18 * Math.exp((CLASH - moment) * 16) : 0;
    };
  },
} satisfies Demo;
