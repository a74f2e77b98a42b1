// The controls of a play, on the package's two kinds of play and on one of the user's own.
import {
  type Bounds,
  type ColorLike,
  Effect,
  type Emitter,
  type ParticleEventType,
  type ParticleListener,
  type Playback,
  World,
} from 'emberwake';
import { ParticleRenderer } from 'emberwake/three';
import { Box3, Color } from 'three';
import { expectNear, expectSame } from './expect.js';

/** A new required member of `Playback` would break a class such as this. */
class Forwarder implements Playback {
  timeScale = 1;
  rateScale = 1;
  sizeScale = 1;

  constructor(private readonly inner: Playback) {}

  get emitters(): readonly Emitter[] {
    return this.inner.emitters;
  }
  get count(): number {
    return this.inner.count;
  }
  get finished(): boolean {
    return this.inner.finished;
  }
  get ended(): Promise<void> {
    return this.inner.ended;
  }
  get paused(): boolean {
    return this.inner.paused;
  }
  get time(): number {
    return this.inner.time;
  }
  get stepFraction(): number {
    return this.inner.stepFraction;
  }
  get tint(): number[] {
    return this.inner.tint;
  }
  set tint(color: ColorLike) {
    this.inner.tint = color;
  }

  emitter = (name: string): Emitter => this.inner.emitter(name);
  pause = (): void => this.inner.pause();
  resume = (): void => this.inner.resume();
  stop = (): void => this.inner.stop();
  clearParticles = (): void => this.inner.clearParticles();
  restart = (options?: { seed?: number }): void => this.inner.restart(options);
  seek = (seconds: number): void => this.inner.seek(seconds);
  detach = (): void => this.inner.detach();
  dispose = (): void => this.inner.dispose();

  on(type: 'end', listener: () => void): () => void;
  on(type: ParticleEventType, listener: ParticleListener): () => void;
  on(type: 'end' | ParticleEventType, listener: ParticleListener): () => void {
    return type === 'end' ? this.inner.on(type, listener as () => void) : this.inner.on(type, listener);
  }

  getBounds<Target extends Bounds = Bounds>(target?: Target): Target {
    return this.inner.getBounds(target);
  }
}

const sparks = () =>
  new Effect({ name: 'sparks', duration: 9, emissionOverTime: 0, emissionBursts: [{ count: 4 }], startLife: 0.3 });

async function drive(play: Playback, update: (seconds: number) => void): Promise<void> {
  const heard = { deaths: 0, ends: 0 };
  play.on('death', ({ count }) => (heard.deaths += count));
  play.on('end', () => heard.ends++);
  update(2.25 / 60);
  expectNear([play.count, play.emitters.length, play.emitter('sparks').count, play.stepFraction], [4, 1, 4, 0.25]);
  const { min, max }: Bounds = play.getBounds();
  expectSame([min.x < max.x, play.getBounds(new Box3()).isEmpty()], [true, false]);

  play.pause();
  expectSame(play.paused, true);
  play.resume();
  play.clearParticles();
  expectSame([play.paused, play.count], [false, 0]);
  play.restart();
  play.restart({ seed: 3 });
  play.seek(0.1);
  expectNear([play.time, play.count], [0.1, 4]);

  play.timeScale = 2;
  play.rateScale = 3;
  play.sizeScale = 4;
  play.tint = new Color(1, 0.5, 0);
  expectNear([play.timeScale, play.rateScale, play.sizeScale, ...play.tint], [2, 3, 4, 1, 0.5, 0, 1]);

  const { ended } = play;
  play.stop();
  play.detach();
  for (let frame = 0; frame < 30; frame++) update(1 / 60);
  expectSame([play.finished, heard], [true, { deaths: 4, ends: 1 }]);
  await ended;
  play.dispose();
}

export async function anInstance(): Promise<void> {
  using world = new World();
  await drive(world.play(sparks()), (seconds) => world.update(seconds));
}

export async function aNode(): Promise<void> {
  using particles = new ParticleRenderer();
  await drive(particles.play(sparks()), (seconds) => particles.update(seconds));
}

export async function aClassOfTheUser(): Promise<void> {
  using world = new World();
  await drive(new Forwarder(world.play(sparks())), (seconds) => world.update(seconds));
}
