// Particles as objects. The core has none: these are copies of its rows, for a game's own code.
import { type Matrix4, type Quaternion, Vector4 } from 'three';
import { Vector3 } from './math.js';
import { unsupported } from './notices.js';
import type { GeneratorMemory, Particle, Untyped } from './types.js';

/** What sprites, meshes and trails share. */
export abstract class ParticleBase implements Particle {
  parentMatrix?: Matrix4;
  startSpeed = 0;
  startColor = new Vector4();
  startSize = new Vector3(1, 1, 1);
  position = new Vector3();
  velocity = new Vector3();
  age = 0;
  life = 1;
  size = new Vector3(1, 1, 1);
  speedModifier = 1;
  color = new Vector4();
  uvTile = 0;
  memory: GeneratorMemory = [];

  get died(): boolean {
    return this.age >= this.life;
  }

  /** Forgets its samples. */
  reset(): void {
    this.memory.length = 0;
  }
}

/** A sprite or a mesh. */
export class SpriteParticle extends ParticleBase {
  rotation: number | Quaternion = 0;
  declare angularVelocity?: number | Quaternion;
}

function refuseHistory(): never {
  unsupported("reading or writing a trail's points", 'shape the trail with WidthOverLength, or move its head');
}

/** The head of a trail. */
export class TrailParticle extends ParticleBase {
  declare localPosition?: Vector3;
  length = 100;

  /** Throws, since the points stay in the core. */
  get previous(): Untyped {
    return refuseHistory();
  }

  /** Throws, as {@link previous} does. */
  update(): void {
    refuseHistory();
  }
}

/** One point of a trail. */
export class RecordState {
  constructor(
    public position: Vector3,
    public size: number,
    public color: Vector4,
  ) {}
}
