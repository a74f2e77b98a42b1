// The settings by which a play or a world leaves work undone for the sake of the frame.
import { checkOptions, elementsOf, numberIn, oneOf } from '../shared/checks.js';
import { refuse } from '../shared/refuse.js';
import { shareVector } from './arguments.js';
import { DetailSetting, type RawWorld, SharedCamera } from './generated/emberwake.js';
import type { MatrixLike, VectorLike } from './notations.js';
import { share } from './runtime.js';

/** What a looping play does while no camera sees it. */
export type WhenUnseen = 'play' | 'sleep';

/** Rates are whole up to the distance `near` from the nearest camera, and fall evenly to the share `least` at `far`. */
export interface RateFalloff {
  near: number;
  far: number;
  /** From 0 to 1. Default 0. */
  least?: number;
}

/** The settings that a play takes from its world, unless it has its own. */
export interface DetailOptions {
  /** With `'sleep'`, a looping play stands still while no camera sees it. Default `'play'`. */
  whenUnseen?: WhenUnseen;
  /** Thins births with the distance from the camera. Default `null`, which does not. */
  rateFalloff?: RateFalloff | null;
}

/** The same for one play. */
export interface PlayDetailOptions extends DetailOptions {
  /** How well it stands up to the world's `budget`: from 0 to 1, at which it is never thinned. Default 0.5. */
  priority?: number;
}

/** Those settings on a playing effect, and what has come of them. Instances and nodes both have these. */
export interface PlayDetail {
  /** With `'sleep'`, a looping play stands still while no camera sees it. `undefined` sets it back to its world's. */
  get whenUnseen(): WhenUnseen;
  set whenUnseen(word: WhenUnseen | undefined);
  /** Thins its births with its distance from the camera. `undefined` sets it back to its world's. */
  get rateFalloff(): RateFalloff | null;
  set rateFalloff(falloff: RateFalloff | null | undefined);
  /** How well it stands up to its world's `budget`: from 0 to 1, at which it is never thinned. */
  priority: number;
  /** True while it stands still because no camera sees it. */
  readonly asleep: boolean;
  /** The share of its births that its distance and its world's budget leave it. */
  readonly birthShare: number;
}

/** What a world knows of a camera. Neither part depends on handedness or on the range of depth. */
export interface WorldCamera {
  /** In world space. */
  position: VectorLike;
  /** The camera's projection times its view matrix. */
  frustum: MatrixLike;
}

/** @internal Hands a checked setting to the core, for the play with this id. */
export type DetailChange = (raw: RawWorld, id: number) => void;

/** No play has this id. */
export const WORLD_ID = 0;
export const WHEN_UNSEEN = ['play', 'sleep'] as const;
export const USUAL_PRIORITY = 0.5;
const AS_THE_WORLD = -1;
const NO_FALLOFF = [0, 0, 1];
const MAX_CAMERAS = 16;
const CAMERA_KEYS = ['position', 'frustum'];

/** @internal */
export function sleepChange(word: WhenUnseen | undefined): DetailChange {
  const value = word === undefined ? AS_THE_WORLD : WHEN_UNSEEN.indexOf(oneOf('whenUnseen', word, WHEN_UNSEEN));
  return (raw, id) => raw.set_detail(id, DetailSetting.Sleeps, value);
}

/** @internal */
export function falloffChange(falloff: RateFalloff | null | undefined): DetailChange {
  const numbers = falloff == null ? NO_FALLOFF : numbersOf(falloff);
  return (raw, id) => {
    share(numbers);
    raw.set_detail(id, DetailSetting.Falloff, falloff === undefined ? AS_THE_WORLD : 0);
  };
}

function numbersOf(falloff: RateFalloff): number[] {
  checkOptions('rateFalloff', falloff, ['near', 'far', 'least']);
  const { near, far, least = 0 } = falloff;
  if (numberIn('rateFalloff.near', near, 0) >= numberIn('rateFalloff.far', far, 0)) {
    refuse('rateFalloff.far', far, 'use a distance beyond near');
  }
  return [near, far, numberIn('rateFalloff.least', least, 0, 1)];
}

/** @internal */
export function priorityChange(priority: number): DetailChange {
  numberIn('priority', priority, 0, 1);
  return (raw, id) => raw.set_detail(id, DetailSetting.Priority, priority);
}

/** @internal */
export function budgetChange(budget: number | null | undefined): DetailChange {
  const milliseconds = budget == null ? 0 : numberIn('budget', budget, 0.001, 1000);
  return (raw, id) => raw.set_detail(id, DetailSetting.Budget, milliseconds);
}

/** Checks the options that are given. Without any, it allocates nothing. */
/** @internal */
export function changeOf({ whenUnseen, rateFalloff, priority }: PlayDetailOptions): DetailChange | undefined {
  if (whenUnseen === undefined && rateFalloff === undefined && priority === undefined) return undefined;
  return joined([sleepChange(whenUnseen), falloffChange(rateFalloff), priorityChange(priority ?? USUAL_PRIORITY)]);
}

function joined(changes: DetailChange[]): DetailChange {
  return (raw, id) => changes.forEach((change) => change(raw, id));
}

function shareCamera(camera: WorldCamera): void {
  checkOptions('camera', camera, CAMERA_KEYS);
  shareVector('camera.position', camera.position, SharedCamera.position);
  share(elementsOf(camera.frustum, 'camera.frustum'), SharedCamera.view_projection);
}

/** @internal */
export function sendCameras(raw: RawWorld, cameras: readonly WorldCamera[]): void {
  if (!Array.isArray(cameras) || cameras.length > MAX_CAMERAS) {
    refuse('cameras', cameras, `pass a list of at most ${MAX_CAMERAS}`);
  }
  // A bad one must not leave those before it set.
  for (let index = 1; index < cameras.length; index++) shareCamera(cameras[index]);
  for (let index = 0; index < cameras.length; index++) {
    shareCamera(cameras[index]);
    raw.set_camera(index);
  }
  raw.set_camera_count(cameras.length);
}
