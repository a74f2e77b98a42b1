// Code that takes descriptions apart, as an editor or a level-of-detail pass does.
import {
  type BehaviorDescription,
  type BurstDescription,
  type ColorGeneratorLike,
  ConstantValue,
  type EmitterDescription,
  type GeneratorLike,
  type MatrixLike,
  type OrientationLike,
  type RenderMode,
  type ScriptFunction,
  type ShapeDescription,
  type SizeLike,
  type ValueLike,
  type VectorLike,
} from 'emberwake';
import { expectKept, expectSame, settle } from './expect.js';

type Declared = Exclude<BehaviorDescription, ScriptFunction>;
type Behavior<Type extends Declared['type']> = Extract<Declared, { type: Type }>;
type Optional<T> = (T | undefined)[];

interface Preset extends EmitterDescription {
  name: string;
}

function valuesOf(behavior: BehaviorDescription): Optional<ValueLike> {
  if (typeof behavior === 'function') return [];
  switch (behavior.type) {
    case 'ApplyForce':
      return [behavior.magnitude];
    case 'ForceOverLife':
      return [behavior.x, behavior.y, behavior.z];
    case 'SpeedOverLife':
    case 'LimitSpeedOverLife':
      return [behavior.speed];
    case 'RotationOverLife':
    case 'RotationBySpeed':
    case 'Rotation3DOverLife':
      return [behavior.angularVelocity];
    case 'Noise':
      return [behavior.frequency, behavior.power, behavior.positionAmount, behavior.rotationAmount];
    case 'Script':
      return Object.values(behavior.generators ?? {});
    default:
      return [];
  }
}

function reachOf(shape: ShapeDescription): number {
  if (shape.type === 'donut') return (shape.radius ?? 1) + (shape.donutRadius ?? 0);
  if (shape.type === 'mesh_surface') return shape.triangles?.length ?? 0;
  if ('radius' in shape) return shape.radius ?? 1;
  return 'width' in shape ? (shape.width ?? 1) : 0;
}

function kindOf(value: ValueLike): string {
  if (typeof value === 'number') return value.toFixed();
  if ('type' in value) return `${value.type} ${String(value.value)}`;
  return 'toJSON' in value ? typeof value.toJSON() : value.join();
}

function lengthOf(vector: VectorLike): number {
  return 'x' in vector ? Math.hypot(vector.x, vector.y, vector.z) : Math.hypot(...Array.from(vector));
}

export function narrowing(): void {
  expectSame(valuesOf({ type: 'LimitSpeedOverLife', speed: [1, 2] }), [[1, 2]]);
  expectSame(reachOf({ type: 'donut', radius: 2, donutRadius: 1 }), 3);
  const values = [1, [1, 2], { type: 'ConstantValue', value: 3 }, new ConstantValue(4)];
  expectSame(values.map(kindOf), ['1', '1,2', 'ConstantValue 3', 'object']);
  expectSame(lengthOf([0, 3, 4]), 5);
}

export function partsHaveTheNamedTypes(): void {
  const description: EmitterDescription = {};
  const values: Optional<ValueLike> = [description.startLife, description.startRotation, description.startDelay];
  const sizes: Optional<SizeLike> = [description.startSize];
  const colors: Optional<ColorGeneratorLike> = [description.startColor];
  const vectors: Optional<VectorLike> = [description.position];
  const turns: Optional<OrientationLike> = [description.rotation];
  const matrices: Optional<MatrixLike> = [description.matrix];
  const numbers: Optional<number> = [description.duration, description.layers, description.timeline?.[0].startTime];
  const modes: Optional<RenderMode | number> = [description.renderMode];
  const bursts: readonly BurstDescription[] = description.emissionBursts ?? [];
  const copy: EmitterDescription = {
    startSpeed: values[0],
    startSize: sizes[0],
    startColor: colors[0],
    position: vectors[0],
    rotation: turns[0],
    matrix: matrices[0],
    duration: numbers[0],
    renderMode: modes[0],
    emissionBursts: bursts,
  };
  expectSame(settle(copy), settle(description));
}

export function derivedTypes(): void {
  const cone: Extract<ShapeDescription, { type: 'cone' }> = { type: 'cone' };
  const noise: Behavior<'Noise'> = { type: 'Noise' };
  const link: Behavior<'EmitSubParticleSystem'> = { type: 'EmitSubParticleSystem', subParticleSystem: 'child' };
  const tumble: Behavior<'Rotation3DOverLife'> = { type: 'Rotation3DOverLife', angularVelocity: { type: 'Euler' } };
  const target: string = link.subParticleSystem;
  const spin: GeneratorLike = tumble.angularVelocity;
  const settings: NonNullable<EmitterDescription['rendererEmitterSettings']> = {};
  const timing: Pick<EmitterDescription, 'duration' | 'looping'> = { duration: 2 };
  const costs: Record<RenderMode, number> = {
    billboard: 1,
    stretched: 2,
    mesh: 3,
    trail: 4,
    horizontal: 1,
    vertical: 1,
  };
  const preset: Preset = { name: `parent of ${target}`, ...timing, rendererEmitterSettings: settings };

  // No key is read-only.
  cone.angle = 0.25;
  noise.power = 2;
  preset.shape = cone;
  preset.renderMode = 'mesh';
  preset.renderOrder = costs[preset.renderMode];
  preset.startRotation = spin;
  preset.behaviors = [...(preset.behaviors ?? []), noise, link, tumble];
  expectKept(settle(preset), preset, 'preset');
}
