// Pools, pauses and every way for a system to end.
import { Group } from 'three';
import { ConstantValue, type ParticleSystem, QuarksUtil, SphereEmitter } from 'three.quarks';
import { type Game, add, burst } from './kit.js';

export const game: Game = (stage) => {
  const { scene, renderer, note } = stage;
  const ball = () => ({ shape: new SphereEmitter({ radius: 0.5 }), startSpeed: new ConstantValue(1) });
  const once = () => ({ ...ball(), duration: 0.11, looping: false, emissionBursts: [burst(1200)] });
  const steady = () => ({ ...ball(), duration: 0.41, emissionOverTime: new ConstantValue(2400) });
  const systems: Record<string, ParticleSystem> = {
    stays: add(stage, 'stays', once()),
    pooled: add(stage, 'pooled', once()),
    again: add(stage, 'again', { ...once(), duration: 0.31 }),
    leaves: add(stage, 'leaves', steady()),
    ended: add(stage, 'ended', { ...steady(), autoDestroy: true }),
    paused: add(stage, 'paused', steady()),
    deleted: add(stage, 'deleted', steady()),
    hidden: add(stage, 'hidden', steady()),
    warm: add(stage, 'warm', { ...steady(), prewarm: true }),
  };
  const { stays, pooled, again, leaves, ended, paused, deleted, hidden } = systems;
  Object.values(systems).forEach((system, index) => {
    system.emitter.position.set((index % 3) - 1, Math.floor(index / 3) - 1, 0);
    system.addEventListener('emitEnd', () => note('emitEnd', system.emitter.name));
    system.addEventListener('destroy', () => note('destroy', system.emitter.name));
  });
  pooled.stop();
  again.addEventListener('emitEnd', () => again.restart());
  const ship = new Group().add(leaves.emitter);
  scene.add(ship);

  return (frame) => {
    if (frame === 10 || frame === 25 || frame === 70) pooled.restart();
    if (frame === 20) scene.remove(ship);
    if (frame === 15) ended.endEmit();
    if (frame === 12) QuarksUtil.pause(paused.emitter);
    if (frame === 50) paused.play();
    if (frame === 30) renderer.deleteSystem(deleted);
    if (frame === 35) renderer.updateSystem(stays);
    hidden.emitter.visible = frame < 20 || frame > 60;
    note(ship.children.length, Boolean(stays.emitter.parent), Boolean(ended.emitter.parent));
    note(paused.time.toFixed(4), pooled.time.toFixed(4), again.time.toFixed(4), pooled.paused);
  };
};
