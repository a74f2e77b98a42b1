// A new system for each shot, no two alike, which frees itself.
import { Vector3 as ThreeVector3 } from 'three';
import {
  ApplyForce,
  Bezier,
  ColorOverLife,
  ConeEmitter,
  ConstantValue,
  Gradient,
  IntervalValue,
  LimitSpeedOverLife,
  type ParticleSystemEvent,
  PiecewiseBezier,
  RenderMode,
  SizeOverLife,
  Vector3,
} from 'three.quarks';
import { type Game, add, burst, color } from './kit.js';

export const game: Game = (stage) => (frame) => {
  stage.note(stage.renderer.systemToBatchIndex.size, stage.renderer.batches.length);
  if (frame % 5 > 0) return;
  const power = 1 + frame / 100;
  const ramp: [Vector3, number][] = [
    [new Vector3(1, 1, 1), 0],
    [new Vector3(1, 0.2, 0), 1],
  ];
  const shot = add(stage, 'shot', {
    duration: 0.21,
    looping: false,
    autoDestroy: true,
    worldSpace: true,
    shape: new ConeEmitter({ radius: 0.1 * power, angle: 0.5 }),
    emissionBursts: [burst(400 + frame), burst(100, 0.11)],
    startSpeed: new IntervalValue(2 * power, 4 * power),
    startColor: color(0.04, 0.02 * power, 0.02),
    renderMode: frame % 2 ? RenderMode.StretchedBillBoard : RenderMode.BillBoard,
    speedFactor: 0.5,
    behaviors: [new ApplyForce(new Vector3(0, -1, 0), new ConstantValue(3))],
  });
  shot.addBehavior(new LimitSpeedOverLife(new PiecewiseBezier([[new Bezier(3, 2, 2, 1), 0]]), 0.1));
  shot.addBehavior(new ColorOverLife(new Gradient(ramp)));
  shot.addBehavior(new SizeOverLife(new PiecewiseBezier([[new Bezier(1, 1, 0.6, 0.3), 0]])));
  shot.emitter.position.set(-1, frame / 100 - 0.5, 0);
  shot.emitter.lookAt(new ThreeVector3(1, 1, 0));
  const tell = ({ type, particleSystem }: ParticleSystemEvent) => stage.note(type, frame, particleSystem === shot);
  shot.addEventListener('emitEnd', tell);
  shot.addEventListener('destroy', tell);
};
