// No randomness at all, so that pictures can be compared pixel by pixel.
import { BoxGeometry, NormalBlending } from 'three';
import {
  AxisAngleGenerator,
  CircleEmitter,
  ConstantValue,
  EmitterMode,
  Matrix4,
  RenderMode,
  Rotation3DOverLife,
  RotationOverLife,
  Vector3,
} from 'three.quarks';
import { type Game, add, burst, color, glow, sheet } from './kit.js';

export const game: Game = (stage) => {
  const ring = (name: string, count: number, more = {}) =>
    add(stage, name, {
      duration: 0.71,
      shape: new CircleEmitter({ radius: 0.3, thickness: 0, mode: EmitterMode.Burst }),
      emissionBursts: [burst(count)],
      startLife: new ConstantValue(0.91),
      startSpeed: new ConstantValue(1),
      startSize: new ConstantValue(0.3),
      startColor: color(0.4, 0.5, 0.3),
      ...more,
    });
  const sprites = ring('sprites', 6, {
    material: glow(sheet()),
    behaviors: [new RotationOverLife(new ConstantValue(2))],
  });
  const tumble = new Rotation3DOverLife(new AxisAngleGenerator(new Vector3(0, 1, 0), new ConstantValue(1)));
  const cubes = ring('cubes', 5, { renderMode: RenderMode.Mesh, instancingGeometry: new BoxGeometry() });
  cubes.addBehavior(tumble);
  const byHand = ring('byHand', 3, { worldSpace: true, onlyUsedByOther: true, renderOrder: 1 });
  stage.renderer.position.x = 0.25;
  return (frame) => {
    cubes.emitter.rotation.z = frame / 40;
    if (frame === 0) sprites.uTileCount = 2;
    if (frame === 0) byHand.blending = NormalBlending;
    if (frame % 40 !== 10) return;
    const clock = { ...byHand.emissionState, time: 0, burstIndex: 0 };
    byHand.emit(1 / 60, clock, new Matrix4().makeTranslation(-1, frame / 100, 0) as Matrix4);
  };
};
