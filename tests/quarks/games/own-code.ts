// A game's own generators, shape, behaviour and collision resolver.
import { BoxGeometry } from 'three';
import {
  ApplyCollision,
  ApplyForce,
  type Behavior,
  ColorOverLife,
  ConeEmitter,
  ConstantValue,
  type EmissionState,
  type EmitterShape,
  type FunctionColorGenerator,
  type FunctionValueGenerator,
  type GeneratorMemory,
  IntervalValue,
  type Particle,
  Quaternion,
  RenderMode,
  SizeOverLife,
  Vector3,
  type Vector4,
} from 'three.quarks';
import { type Game, add, burst } from './kit.js';

class Formula implements FunctionValueGenerator {
  type = 'function' as const;
  constructor(private readonly at: (t: number) => number) {}
  startGen() {}
  genValue = (_memory: GeneratorMemory, t: number) => this.at(t);
  toJSON = () => ({ type: 'Formula' });
  clone = () => new Formula(this.at);
}

const heat: FunctionColorGenerator = {
  type: 'function',
  startGen: (memory) => void (memory[7] = Math.random()),
  genColor: (memory, target: Vector4, t) => target.set(1, 1 - t, memory[7], 1),
  toJSON: () => ({}),
  clone: () => heat,
};

class Box implements EmitterShape {
  type = 'box';
  initialize({ position, velocity, startSpeed }: Particle) {
    position.set(Math.random() - 0.5, Math.random() / 4, Math.random() / 2);
    velocity.set(0, startSpeed, 0);
  }
  update() {}
  toJSON = () => ({ type: this.type });
  clone = () => new Box();
}

class Flattened extends ConeEmitter {
  override initialize(particle: Particle, state: EmissionState) {
    super.initialize(particle, state);
    particle.velocity.y /= 4;
  }
}

/** Keeps a field of its own on each particle, turns meshes, and ends particles early. */
class Homing implements Behavior {
  type = 'Homing';
  steps = 0;
  loops = 0;
  initialize(particle: Particle & { goal?: Vector3 }) {
    particle.goal = new Vector3(Math.random(), 1, 0);
    particle.velocity.x -= 1;
  }
  update(particle: Particle & { goal?: Vector3 }, delta: number) {
    particle.velocity.addScaledVector(particle.goal!.clone().sub(particle.position), 8 * delta);
    if (particle.rotation instanceof Quaternion) particle.rotation.setFromAxisAngle(new Vector3(0, 0, 1), 1);
    if (particle.age > 0.41) particle.age = particle.life;
  }
  frameUpdate = () => void this.steps++;
  reset = () => void this.loops++;
  toJSON = () => ({ type: this.type });
  clone = () => new Homing();
}

export const game: Game = (stage) => {
  const blast = add(stage, 'blast', {
    duration: 2,
    emissionOverTime: new Formula((t) => (t < 0.105 ? 0 : 3600)),
    startSpeed: new Formula((t) => 1 + 2 * t),
    startSize: new Formula((t) => 0.05 + t / 10),
    startLife: new Formula(() => 0.41),
    behaviors: [new SizeOverLife(new Formula((t) => 1 + t * t)), new ColorOverLife(heat)],
  });
  blast.emitter.position.set(-1, 1, 0);
  const floor = { resolve: (position: Vector3, normal: Vector3) => position.y < -1.2 && Boolean(normal.set(0, 1, 0)) };
  const rain = add(stage, 'rain', {
    worldSpace: true,
    shape: new Box(),
    emissionOverTime: new ConstantValue(3000),
    startSpeed: new IntervalValue(1, 2),
    behaviors: [new ApplyForce(new Vector3(0, -1, 0), new ConstantValue(9)), new ApplyCollision(floor, 0.6)],
  });
  rain.emitter.position.set(1, -0.3, 0);
  rain.emitter.rotation.z = 2.8;
  rain.emitter.scale.set(1.5, 1, 1);
  const homing = new Homing();
  add(stage, 'swarm', {
    duration: 0.31,
    shape: new Flattened({ radius: 0.2 }),
    renderMode: RenderMode.Mesh,
    instancingGeometry: new BoxGeometry(4, 0.3, 0.3),
    emissionBursts: [burst(1200)],
    startSpeed: new ConstantValue(2),
    behaviors: [homing],
  });
  return () => stage.note(homing.steps, homing.loops);
};
