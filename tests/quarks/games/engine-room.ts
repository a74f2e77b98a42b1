// Systems that the game changes while they play, by assignment and through objects that it has kept.
import {
  ApplyForce,
  CircleEmitter,
  ConeEmitter,
  ConstantValue,
  ForceOverLife,
  IntervalValue,
  type ParticleSystem,
  SizeOverLife,
  PiecewiseBezier,
  Vector3,
} from 'three.quarks';
import { type Game, add, burst, color, glow, sheet } from './kit.js';

export const game: Game = (stage) => {
  const throttle = new ConstantValue(1200);
  const speed = new IntervalValue(1, 2);
  const wind = new Vector3(1, 0, 0);
  const exhaust = add(stage, 'exhaust', {
    worldSpace: true,
    shape: new ConeEmitter({ radius: 0.1, angle: 0.3 }),
    emissionOverTime: throttle,
    startSpeed: speed,
    behaviors: [new ApplyForce(wind, new ConstantValue(4))],
  });
  exhaust.emitter.rotation.x = -Math.PI / 2;
  const lift = new ForceOverLife(new ConstantValue(0), new ConstantValue(3), new ConstantValue(0));
  const shield = add(stage, 'shield', {
    shape: new CircleEmitter({ radius: 0.3, thickness: 0.2 }),
    emissionOverTime: new ConstantValue(3000),
    behaviors: [lift],
  });
  const salvo = burst(600);
  const pulsing = () => ({ duration: 0.21, startSpeed: new ConstantValue(2), emissionBursts: [salvo] });
  const pulse = add(stage, 'pulse', { ...pulsing(), looping: false });
  const fading: ParticleSystem = add(stage, 'fading', { ...pulsing(), emissionBursts: [] });
  fading.emissionOverTime = new ConstantValue(3000);
  fading.addEventListener('emitEnd', () => stage.note('emitEnd'));

  return (frame) => {
    throttle.value = 1200 + 60 * frame;
    speed.a = 1 + frame / 50;
    speed.b = 2 * speed.a;
    wind.set(Math.cos(frame / 10), Math.sin(frame / 10), 0);
    (shield.emitterShape as CircleEmitter).radius = 0.3 + frame / 100;
    if (frame === 5) pulse.looping = true;
    if (frame === 20) (pulse.emissionBursts[0].count as ConstantValue).value = 900;
    if (frame === 45) salvo.count = new ConstantValue(1500);
    if (frame === 30) shield.startColor = color(0, 0.02, 0.04);
    if (frame === 40) shield.behaviors[0] = new SizeOverLife(new PiecewiseBezier());
    if (frame === 50) shield.material = glow(sheet());
    if (frame === 60) shield.emissionOverTime = new ConstantValue(6000);
    if (frame === 55) fading.looping = false;
  };
};
