import { type Vector3 as ThreeVector3, Vector2 } from 'three';
import { BuiltInBehavior } from './behaviors.js';
import { Bezier } from './curves.js';
import { Vector3 } from './math.js';
import { NUMBER, POINT, Part, define, partField } from './part.js';
import type { Particle, Sequencer, Untyped } from './types.js';
import { IntervalValue } from './values.js';

const LOCATIONS = {
  ...partField((list) => list.map(({ x, y }: Vector2) => new Vector2(x, y))),
  write: (list: Vector2[]) => list.map(({ x, y }) => ({ x, y })),
};

/** A pattern of points in the XY plane. */
export class TextureSequencer extends Part implements Sequencer {
  static fromJSON: (json: Untyped) => TextureSequencer = define(
    this,
    'TextureSequencer',
    { scaleX: NUMBER, scaleY: NUMBER, position: POINT, locations: LOCATIONS },
    ([scaleX, scaleY, position, locations = []]) =>
      Object.assign(new TextureSequencer(scaleX, scaleY, position), { locations }),
  );

  position: Vector3;
  locations: Vector2[] = [];

  constructor(
    public scaleX = 0,
    public scaleY = 0,
    position: ThreeVector3 = new Vector3(),
  ) {
    super();
    this.position = position as Vector3;
  }

  transform(target: Vector3, index: number): void {
    const { x, y } = this.locations[index % this.locations.length];
    target.set(x * this.scaleX, y * this.scaleY, 0).add(this.position);
  }

  /** Takes the pixels whose alpha, from 0 to 255, is above the threshold. */
  fromImage(image: CanvasImageSource, threshold: number): void {
    const { width, height } = image as HTMLImageElement;
    const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d')!;
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    this.locations = [];
    for (let pixel = 0; pixel < width * height; pixel++) {
      const alpha = data[4 * pixel + 3];
      if (alpha > threshold) this.locations.push(new Vector2(pixel % width, height - Math.floor(pixel / width)));
    }
  }
}

/** Reads a sequencer. There is only one type. */
export function SequencerFromJSON(json: Untyped): Sequencer {
  return TextureSequencer.fromJSON(json);
}

type Glide = [range: IntervalValue, sequencer: Sequencer];

const GLIDES = {
  ...partField((list) =>
    list.map(({ range, sequencer }: Untyped) => [IntervalValue.fromJSON(range), SequencerFromJSON(sequencer)]),
  ),
  write: (list: Glide[]) =>
    list.map(([range, sequencer]) => ({ range: range.toJSON(), sequencer: sequencer.toJSON() })),
};

/** Each particle's place in the order of birth, and its way while it is on one. */
const gliders = new WeakMap<Particle, { number: number; way?: [from: Vector3, to: Vector3] }>();

/** In each loop, particles glide one after another to their places in a pattern. */
export class ApplySequences extends BuiltInBehavior {
  /** The easing of a glide. */
  static readonly BEZIER = new Bezier(0, 0, 1, 1);

  static fromJSON: (json: Untyped) => ApplySequences = define(
    this,
    'ApplySequences',
    { delay: NUMBER, sequencers: GLIDES },
    ([delay, sequencers = []]) => Object.assign(new ApplySequences(delay), { sequencers }),
  );

  sequencers: Glide[] = [];
  /** With `index` and `pCount`, the state of one that runs in JavaScript. */
  time = 0;
  index = 0;
  pCount = 0;

  /** @param delay Seconds between one particle and the next. */
  constructor(public delay: number) {
    super();
  }

  /** Adds a glide that begins and ends at these seconds of the loop. */
  appendSequencer(range: IntervalValue, sequencer: Sequencer): void {
    this.sequencers.push([range, sequencer]);
  }

  override reset(): void {
    this.time = this.index = this.pCount = 0;
  }

  override initialize(particle: Particle): void {
    gliders.set(particle, { number: this.pCount++ });
  }

  override frameUpdate(delta: number): void {
    while (this.sequencers[this.index + 1]?.[0].a <= this.time) this.index++;
    this.time += delta;
  }

  override update(particle: Particle, _delta?: number): void {
    const glider = gliders.get(particle);
    if (!glider || this.sequencers.length === 0) return;
    const [{ a, b }, sequencer] = this.sequencers[this.index];
    const share = (this.time - glider.number * this.delay - a) / (b - a);
    if (share > 1) glider.way = undefined;
    if (!(share >= 0 && share <= 1)) return;
    if (!glider.way) {
      glider.way = [particle.position.clone(), new Vector3()];
      sequencer.transform(glider.way[1], glider.number);
    }
    particle.position.lerpVectors(...glider.way, ApplySequences.BEZIER.genValue(share));
  }
}
