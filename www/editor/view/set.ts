// The ground, the sky and the lights.
import { Color, DirectionalLight, Group, HemisphereLight, type MeshLambertMaterial, Scene } from 'three';
import { ground } from '../../kit/props';
import type { Preview } from '../model/preview';
import { fadingGrid } from './grid';

export class StageSet {
  readonly scene = new Scene();
  /** What a sprite sheet leaves out. */
  readonly ground = new Group();
  readonly #grid = fadingGrid();
  readonly #floor = ground('#fff');
  readonly #sky = new HemisphereLight('#dfe6ff', '#303040');
  readonly #sun = new DirectionalLight();

  constructor() {
    // Both are transparent, and must be drawn before the particles.
    this.#grid.renderOrder = this.#floor.renderOrder = -1e6;
    this.#sun.position.set(4, 8, 5);
    this.scene.add(this.ground.add(this.#grid, this.#floor), this.#sky, this.#sun);
  }

  /** The grid's cells are a power of ten that suits the camera's distance. */
  show(preview: Preview, distance: number): void {
    this.scene.background = new Color(preview.background);
    this.ground.scale.setScalar(10 ** Math.round(Math.log10(distance / 8)));
    this.#grid.visible = preview.ground === 'grid';
    this.#floor.visible = preview.ground === 'floor';
    this.#grid.material.color.set(preview.groundColor);
    (this.#floor.material as MeshLambertMaterial).color.set(preview.groundColor);
    this.#sky.intensity = preview.ambientLight;
    this.#sun.intensity = preview.sunLight;
    this.#sun.castShadow = preview.ground === 'floor';
  }
}
