// Every shape, render mode and built-in behaviour, on a carousel.
import { Group, IcosahedronGeometry, SphereGeometry } from 'three';
import * as Q from 'three.quarks';
import { type Game, add, glow, sheet } from './kit.js';

const value = (number: number) => new Q.ConstantValue(number);
const ramp = (from: number, to: number) => new Q.PiecewiseBezier([[new Q.Bezier(from, from, to, to), 0]]);
const vector = (x: number, y = x, z = x) => new Q.Vector3(x, y, z);
const range = new Q.IntervalValue(0.2, 1);
const dim = [new Q.Vector4(0.04, 0, 0, 1), new Q.Vector4(0, 0.04, 0.04, 0.5)] as const;
const fade = (to: Q.Vector3) =>
  new Q.Gradient(
    [
      [vector(1), 0],
      [to, 1],
    ],
    [[1, 0]],
  );

export const exhibits = (): Record<string, Partial<Q.ParticleSystemParameters>> => ({
  cone: {
    shape: new Q.ConeEmitter({ radius: 0.2, angle: 0.6, thickness: 0.5 }),
    startColor: new Q.ColorRange(...dim),
    behaviors: [new Q.ColorBySpeed(fade(vector(0, 1, 0)), range), new Q.SpeedOverLife(ramp(2, 0))],
  },
  sphere: {
    shape: new Q.SphereEmitter({ radius: 0.3, arc: 3 }),
    startColor: new Q.RandomColor(...dim),
    behaviors: [new Q.SizeBySpeed(ramp(0.5, 2), range), new Q.OrbitOverLife(value(3), vector(0, 0, 1))],
  },
  hemisphere: {
    shape: new Q.HemisphereEmitter({ radius: 0.3 }),
    startRotation: new Q.IntervalValue(0, 1),
    behaviors: [new Q.RotationOverLife(range), new Q.RotationBySpeed(ramp(0, 4), range)],
  },
  circle: {
    shape: new Q.CircleEmitter({ radius: 0.3, mode: Q.EmitterMode.Loop, speed: value(0.7), spread: 0.125 }),
    renderMode: Q.RenderMode.VerticalBillBoard,
    behaviors: [new Q.GravityForce(vector(0, 0, 2), 6), new Q.ForceOverLife(value(1), ramp(0, 2), range)],
  },
  donut: {
    shape: new Q.DonutEmitter({ radius: 0.3, thickness: 0.5 }),
    renderMode: Q.RenderMode.Mesh,
    instancingGeometry: new IcosahedronGeometry(0.5),
    startRotation: new Q.RandomQuatGenerator(),
    behaviors: [new Q.Rotation3DOverLife(new Q.EulerGenerator(value(1), range, value(0), 'YXZ'))],
  },
  rectangle: {
    shape: new Q.RectangleEmitter({ width: 0.8, height: 0.3, thickness: 0.3 }),
    renderMode: Q.RenderMode.HorizontalBillBoard,
    startSize: new Q.Vector3Function(value(0.1), new Q.IntervalValue(0.1, 0.3), value(1)),
    behaviors: [new Q.ColorOverLife(new Q.RandomColorBetweenGradient(fade(vector(1, 0, 0)), fade(vector(0, 0, 1))))],
  },
  grid: {
    shape: new Q.GridEmitter({ width: 0.6, height: 0.4, column: 4, row: 3 }),
    material: glow(sheet()),
    uTileCount: 2,
    vTileCount: 2,
    behaviors: [new Q.FrameOverLife(ramp(0, 3)), new Q.ChangeEmitDirection(value(0.7))],
  },
  surface: {
    shape: new Q.MeshSurfaceEmitter(new SphereGeometry(0.3, 5, 3)),
    behaviors: [new Q.LimitSpeedOverLife(ramp(1, 0), 0.2), new Q.ApplyForce(vector(1, 0, 0), value(1))],
  },
  point: {
    shape: new Q.PointEmitter(),
    behaviors: [new Q.SizeOverLife(new Q.Vector3Function(ramp(1, 2), ramp(2, 1), value(1)))],
  },
  trail: {
    shape: new Q.CircleEmitter({ radius: 0.1 }),
    renderMode: Q.RenderMode.Trail,
    rendererEmitterSettings: { startLength: value(8), followLocalOrigin: false },
    startColor: new Q.ConstantColor(new Q.Vector4(0.05, 0.05, 0, 1)),
    behaviors: [new Q.WidthOverLength(ramp(0.1, 0.02))],
  },
});

export const game: Game = (stage) => {
  const carousel = new Group();
  stage.scene.add(carousel);
  Object.entries(exhibits()).forEach(([name, settings], index) => {
    const { emitter } = add(stage, name, { emissionOverTime: value(2400), startSpeed: range, ...settings });
    emitter.position.set((index % 4) - 1.5, Math.floor(index / 4) - 1, 0);
    carousel.add(emitter);
  });
  return (frame) => {
    carousel.position.y = frame / 300;
    carousel.updateMatrixWorld();
  };
};
