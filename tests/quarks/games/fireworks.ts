// A file, cloned for each launch and forced to loop; sub-emitters; a prefab's timeline.
import { Group, type Object3D } from 'three';
import {
  ConstantValue,
  EmitSubParticleSystem,
  ParticleEmitter,
  type ParticleSystem,
  QuarksLoader,
  QuarksPrefab,
  QuarksUtil,
  SphereEmitter,
  SubParticleEmitMode,
} from 'three.quarks';
import { type Game, add, burst, color } from './kit.js';

export const game: Game = (stage) => {
  const { scene, renderer, note } = stage;
  const saved = (root: Object3D): Object3D => {
    QuarksUtil.runOnAllParticleEmitters(root, ({ system }) => renderer.deleteSystem(system));
    root.updateMatrixWorld();
    return new QuarksLoader().setCrossOrigin('').parse(JSON.parse(JSON.stringify(root)));
  };
  const burstOf = (name: string, count: number, more = {}) =>
    add(stage, name, {
      duration: 0.21,
      looping: false,
      worldSpace: true,
      shape: new SphereEmitter({ radius: 0.05 }),
      startSpeed: new ConstantValue(1),
      emissionBursts: [burst(count)],
      ...more,
    });

  const flash = burstOf('flash', 500);
  flash.emitter.position.y = 1;
  const template = saved(
    new Group().add(flash.emitter, burstOf('ring', 300, { startColor: color(0, 0, 0.04) }).emitter),
  );

  const shell = burstOf('shell', 900, { duration: 2, startLife: new ConstantValue(0.71) });
  const crackle = burstOf('crackle', 3, { startColor: color(0.04, 0.02, 0) });
  shell.addBehavior(new EmitSubParticleSystem(shell, false, crackle.emitter, SubParticleEmitMode.Death));
  const rocket = saved(new Group().add(shell.emitter, crackle.emitter));
  rocket.traverse((node) => node instanceof ParticleEmitter && renderer.addSystem(node.system));
  scene.add(rocket);

  const show = new QuarksPrefab();
  const fountain = burstOf('fountain', 0, { looping: true, emissionOverTime: new ConstantValue(3000) });
  fountain.pause();
  show.add(fountain.emitter).position.set(1, -1, 0);
  show.addParticleSystemAnimation(fountain.emitter, 0.31, 0.7);
  show.addParticleSystemAnimation(burstOf('finale', 0).emitter, 1.21, 0.5);
  scene.add(show);
  show.play();

  return (frame) => {
    show.update(1 / 60);
    note(show.isPlaying, show.currentTime.toFixed(4), show.getDuration());
    if (frame % 30 > 0) return;
    const copy = template.clone();
    copy.position.x = frame / 60 - 1;
    copy.traverse((node) => {
      if (node.type !== 'ParticleEmitter') return;
      const system = (node as ParticleEmitter).system as ParticleSystem;
      system.looping = frame === 0;
      note(node.name, system.duration);
    });
    QuarksUtil.setAutoDestroy(copy, true);
    QuarksUtil.addToBatchRenderer(copy, renderer);
    scene.add(copy);
  };
};
