// The scene around an effect. It is saved with the effect, under `preview`, and games do not read it.
import { type Json, clamp, isObject } from './json';
import { STORED, type Schema, blankOf, keysOf } from './schema';

export interface Preview {
  seed: number;
  length: number;
  loop: boolean;
  background: string;
  ground: 'grid' | 'floor' | 'none';
  groundColor: string;
  ambientLight: number;
  sunLight: number;
  bloom: number;
  motion: 'still' | 'circle' | 'eight' | 'line' | 'recorded';
  motionRadius: number;
  motionPeriod: number;
  maxParticles: number;
  colliders: Json[];
  fields: Json[];
  /** The sliders' values, by the parameters' names. */
  parameters: Json;
  /** Meshes and lights that stand still, and those that ride on the effect, each as a stored effect's assets. */
  props?: { standing?: Json; riding?: Json };
  /** What a gallery effect's own code did, step by step. A pose is a position and a quaternion. */
  recording?: { poses: number[][]; parameters: Record<string, unknown[]> };
}

export interface CameraPlace {
  from: number[];
  at: number[];
}

const number = (usual: number, minimum: number, maximum: number, description: string, unit?: string): Schema => ({
  type: 'number',
  default: usual,
  minimum,
  maximum,
  description,
  'x-unit': unit,
});
const whole = (...given: Parameters<typeof number>): Schema => ({ ...number(...given), type: 'integer' });
const choice = (words: string[], description: string): Schema => ({ enum: words, default: words[0], description });
const hex = (usual: string, description: string): Schema => ({
  type: 'string',
  default: usual,
  description,
  'x-editor': { control: 'hex' },
});

export const PREVIEW: Schema = {
  type: 'object',
  properties: {
    background: hex('#1c1f2a', 'The colour behind everything.'),
    ground: choice(['grid', 'floor', 'none'], 'What is drawn at height 0. To bounce off it, add a plane collider.'),
    groundColor: hex('#555b70', "The ground's colour."),
    ambientLight: number(0.8, 0, 10, 'Light from the sky, for lit particles and the floor.'),
    sunLight: number(1.5, 0, 10, 'Light from one side, which casts shadows.'),
    bloom: number(0.25, 0, 2, 'Makes bright colours glow, and maps tones as a film does. At 0 there is neither.'),
    motion: choice(['still', 'circle', 'eight', 'line', 'recorded'], 'Moves the effect, to try trails.'),
    motionRadius: number(2, 0, 10_000, 'How far it moves from the centre.', 'units'),
    motionPeriod: number(3, 0.1, 600, 'The time of one lap.', 's'),
    seed: whole(1, 0, 2 ** 32 - 1, 'The same seed gives the same particles.'),
    length: number(6, 0.1, 600, 'The time that the timeline covers.', 's'),
    loop: { type: 'boolean', default: true, description: 'Starts again at the end of the timeline.' },
    maxParticles: whole(200_000, 1, 2_000_000, 'The preview drops births beyond this.'),
  },
};

export const SCENERY_LISTS = ['colliders', 'fields'] as const;
export type SceneryList = (typeof SCENERY_LISTS)[number];

export const sceneryKind = (list: SceneryList): Schema => STORED.properties!.preview.properties![list].items as Schema;

/** A file may hold anything. What does not fit takes its default. */
export function readPreview(json: unknown): Preview {
  const given = isObject(json) ? json : {};
  const preview = blankOf(PREVIEW);
  for (const key of keysOf(PREVIEW)) {
    const { minimum = 0, maximum = 0, type, enum: words } = PREVIEW.properties![key];
    const value = given[key];
    if (typeof value !== typeof preview[key] || words?.includes(value) === false) continue;
    if (typeof value !== 'number') preview[key] = value;
    else preview[key] = clamp(type === 'integer' ? Math.round(value) : value, minimum, maximum);
  }
  for (const list of SCENERY_LISTS) preview[list] = Array.isArray(given[list]) ? given[list].filter(isObject) : [];
  preview.parameters = isObject(given.parameters) ? given.parameters : {};
  const { props, recording } = given;
  if (isObject(props)) preview.props = props;
  if (isObject(recording) && Array.isArray(recording.poses) && isObject(recording.parameters)) {
    preview.recording = recording;
  }
  return preview as unknown as Preview;
}

export function readCamera(json: unknown): CameraPlace | undefined {
  const isPoint = (value: unknown): boolean =>
    Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);
  return isObject(json) && isPoint(json.from) && isPoint(json.at) ? (json as unknown as CameraPlace) : undefined;
}
