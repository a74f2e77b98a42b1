import { CanvasTexture, RepeatWrapping, SRGBColorSpace, type Texture } from 'three';
import { type Painter, paintTiles } from '../kit/paint';
import * as common from '../kit/painters';
import * as flipbooks from './flipbooks';
import * as sprites from './sprites';
import * as tiles from './tiles';

/** A picture that is painted when it is first asked for. A flipbook has more than one column. */
export interface BuiltInTexture {
  name: string;
  columns: number;
  rows: number;
  /** Each call gives a texture of its own, with the entry's name. They share their pixels. */
  create(): CanvasTexture;
}

type Settings = Partial<Pick<Texture, 'wrapS' | 'wrapT' | 'colorSpace'>>;

const FINE = 256;
const IN_COLOR = { colorSpace: SRGBColorSpace } as const;

function entry(name: string, side: number, paint: () => HTMLCanvasElement, settings: Settings = {}): BuiltInTexture {
  let canvas: HTMLCanvasElement | undefined;
  const create = (): CanvasTexture => Object.assign(new CanvasTexture((canvas ??= paint())), settings, { name });
  return { name, columns: side, rows: side, create };
}

const sprite = (name: string, painter: Painter, size = 128, settings?: Settings): BuiltInTexture =>
  entry(name, 1, () => paintTiles([painter], size), settings);

const mask = (name: string, painter: Painter): BuiltInTexture =>
  sprite(name, painter, FINE, { wrapS: RepeatWrapping, wrapT: RepeatWrapping });

const beam = (name: string, painter: Painter): BuiltInTexture => sprite(name, painter, FINE, { wrapS: RepeatWrapping });

function flipbook(name: string, animation: flipbooks.Animation, side: number, settings?: Settings): BuiltInTexture {
  const frames = (): Painter[] => Array.from({ length: side ** 2 }, (_, frame) => animation(frame / side ** 2));
  return entry(name, side, () => paintTiles(frames(), 128, side), settings);
}

export const BUILT_IN_TEXTURES: readonly BuiltInTexture[] = [
  sprite('glow', common.glow),
  sprite('orb', sprites.orb),
  sprite('disc', sprites.disc),
  sprite('bokeh', sprites.bokeh),
  sprite('star', common.star),
  sprite('sparkle', sprites.sparkle),
  sprite('flare', sprites.flare, FINE),
  sprite('rays', sprites.rays, FINE),
  sprite('impact', sprites.impact, FINE),
  sprite('muzzle', sprites.muzzle),
  sprite('spark', sprites.spark),
  sprite('streak', sprites.streak),
  sprite('ring', common.ring, FINE),
  sprite('halo', sprites.halo, FINE),
  sprite('shockwave', sprites.shockwave, FINE),
  sprite('swirl', sprites.swirl, FINE),
  sprite('runes', sprites.runes, 384),
  sprite('slash', sprites.slash, FINE),
  sprite('claws', sprites.claws, FINE),
  sprite('flame', common.flame),
  sprite('smoke', common.smoke),
  sprite('cloud', sprites.cloud),
  sprite('wisp', sprites.wisp),
  sprite('scorch', sprites.scorch),
  sprite('bubble', sprites.bubble),
  sprite('drop', sprites.drop),
  sprite('flake', common.flake),
  sprite('leaf', sprites.leaf),
  sprite('petal', sprites.petal),
  sprite('shard', sprites.shard),
  sprite('rock', sprites.rock),
  sprite('square', sprites.square),
  sprite('plus', sprites.plus),
  sprite('heart', sprites.heart),
  flipbook('fire flipbook', flipbooks.fire, 6, IN_COLOR),
  flipbook('smoke flipbook', flipbooks.smoke, 5),
  flipbook('explosion flipbook', flipbooks.explosion, 6, IN_COLOR),
  flipbook('lightning flipbook', flipbooks.lightning, 3),
  flipbook('splash flipbook', flipbooks.splash, 4),
  beam('beam', tiles.beam),
  beam('energy beam', tiles.energyBeam),
  beam('electric beam', tiles.electricBeam),
  beam('smoke trail', tiles.smokeTrail),
  beam('wind trail', tiles.windTrail),
  mask('noise mask', tiles.noise),
  mask('billows mask', tiles.billows),
  mask('cells mask', tiles.cells),
  mask('fibres mask', tiles.fibres),
  mask('distortion', tiles.distortion),
  mask('caustics', tiles.caustics),
];
