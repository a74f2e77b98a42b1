// The battle as a game written for three.quarks plays it. `api` is that package or emberwake/quarks.
import { Group, Scene, Vector3 } from 'three';
import { direct } from './director.mjs';
import { STEP } from './scenes.mjs';

const offset = new Vector3();
const isLink = ({ type }) => type === 'EmitSubParticleSystem';

/** In three.quarks a clone's sub-emitters are still those of its original, so a game must link them again. */
function cloner(api, template) {
  const emittersOf = (root) => root.getObjectsByProperty('type', 'ParticleEmitter');
  const originals = emittersOf(template);
  const links = originals.flatMap(({ system }, parent) =>
    system.behaviors.flatMap((link, place) =>
      isLink(link) ? { parent, place, target: originals.indexOf(link.subParticleSystem) } : [],
    ),
  );
  return () => {
    const copy = template.clone();
    const emitters = links.length > 0 && emittersOf(copy);
    for (const { parent, place, target } of links) {
      const { system } = emitters[parent];
      Object.assign(system.behaviors[place], { particleSystem: system, subParticleSystem: emitters[target] });
    }
    return copy;
  };
}

/** For a generator, shape or behaviour, a function that calls the constructors that a game would have written out. */
function makerOf(api, part) {
  if (typeof part !== 'object') return () => part;
  const all = (list) => list.map((item) => makerOf(api, item));
  if (Array.isArray(part)) {
    const makers = all(part);
    return () => makers.map((make) => make());
  }
  const Class = part.constructor;
  if (api.EmitterShapes[part.type]) {
    const { speed: _speed, ...parameters } = part.toJSON();
    return () => new Class(parameters);
  }
  const [a, b, c, d] = all(argumentsOf(api, part));
  return () => new Class(a?.(), b?.(), c?.(), d?.());
}

function argumentsOf(api, part) {
  if (part instanceof api.Gradient) return [part.color.keys, part.alpha.keys];
  if (part instanceof api.Bezier) return part.p;
  if (part instanceof api.PiecewiseBezier) return [part.functions];
  if (part.isVector3 || part.isVector4) return [...part];
  const keys = Object.keys(part.toJSON()).filter((key) => key !== 'type');
  return keys.map((key) => part[key]);
}

function systemMaker(api, system) {
  const { duration, looping, worldSpace, onlyUsedByOther, renderMode, material, instancingGeometry } = system;
  const { uTileCount, vTileCount, rendererEmitterSettings: modeSettings } = system;
  const [shape, life, speed, size, rotation, color, rate, behaviors] = [
    system.emitterShape,
    system.startLife,
    system.startSpeed,
    system.startSize,
    system.startRotation,
    system.startColor,
    system.emissionOverTime,
    system.behaviors.filter((behavior) => !isLink(behavior)),
  ].map((part) => makerOf(api, part));
  const bursts = system.emissionBursts.map(({ time, count }) => [time, count.value]);
  return () =>
    new api.ParticleSystem({
      duration,
      looping,
      worldSpace,
      onlyUsedByOther,
      renderMode,
      material,
      instancingGeometry,
      uTileCount,
      vTileCount,
      rendererEmitterSettings: { ...modeSettings },
      shape: shape(),
      startLife: life(),
      startSpeed: speed(),
      startSize: size(),
      startRotation: rotation(),
      startColor: color(),
      emissionOverTime: rate(),
      emissionBursts: bursts.map(([time, count]) => {
        return { time, count: new api.ConstantValue(count), cycle: 1, interval: 0.1, probability: 1 };
      }),
      behaviors: behaviors(),
    });
}

/** Builds every system, and everything in it, anew for each shot. */
function builder(api, { children }) {
  const parts = children.map(({ system, quaternion }) => ({
    make: systemMaker(api, system),
    quaternion,
    links: system.behaviors.filter(isLink).map((link) => [children.indexOf(link.subParticleSystem), link.mode]),
  }));
  return () => {
    const group = new Group();
    for (const { make, quaternion } of parts) group.add(make().emitter).children.at(-1).quaternion.copy(quaternion);
    parts.forEach(({ links }, index) => {
      const { system } = group.children[index];
      for (const [target, mode] of links) {
        system.addBehavior(new api.EmitSubParticleSystem(system, false, group.children[target], mode));
      }
    });
    return group;
  };
}

/** A breeze, written as a game would write a behaviour. */
const breeze = {
  type: 'Breeze',
  initialize() {},
  update: (particle, delta) => void (particle.velocity.x += delta),
  frameUpdate() {},
  reset() {},
  clone: () => breeze,
};

/** `way` is 'clone', 'new' or 'ownCode'. Systems dispose of themselves, and a timer takes what is left of a shot away. */
export function dropIn(api, scene, way) {
  const renderer = new api.BatchedRenderer();
  const root = new Scene().add(renderer);
  const templates = scene.files.map((file) => new api.QuarksLoader().parse(structuredClone(file)));
  if (way === 'ownCode') {
    for (const template of templates)
      api.QuarksUtil.runOnAllParticleEmitters(template, ({ system }) => system.addBehavior(breeze));
  }
  const makers = templates.map((template) => (way === 'new' ? builder : cloner)(api, template));
  const runGame = direct(scene, makers, (make, place) => {
    const shot = make();
    shot.position.add(offset.fromArray(place));
    root.add(shot);
    api.QuarksUtil.setAutoDestroy(shot, true);
    api.QuarksUtil.addToBatchRenderer(shot, renderer);
    // A file's root may be a Scene, in which its systems would play on.
    const dispose = () => (shot.isScene ? shot.clear() : shot).removeFromParent();
    return { position: shot.position, dispose };
  });
  return {
    frame() {
      runGame();
      renderer.update(STEP);
      root.updateMatrixWorld();
    },
    count: () => [...renderer.systemToBatchIndex.keys()].reduce((sum, system) => sum + system.particleNum, 0),
  };
}
