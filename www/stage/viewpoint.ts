import { MathUtils, PerspectiveCamera, Plane, Raycaster, Spherical, Vector2, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Setting } from './demo';

const FIELD_OF_VIEW = 40;
/** In a narrower picture the view opens up, so that the sides of an effect are not cut off. */
const NARROWEST_ASPECT = 1.2;
const KEY_MOVES: Record<string, [turn: number, tilt: number, zoom: number]> = {
  ArrowLeft: [-0.12, 0, 1],
  ArrowRight: [0.12, 0, 1],
  ArrowUp: [0, -0.08, 1],
  ArrowDown: [0, 0.08, 1],
  '+': [0, 0, 0.9],
  '=': [0, 0, 0.9],
  '-': [0, 0, 1.1],
};

/** A camera that orbits by pointer and by keyboard, and knows where the pointer is. */
export class Viewpoint {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly #controls: OrbitControls;
  readonly #raycaster = new Raycaster();
  #pointer: Vector2 | undefined;

  constructor(element: HTMLElement, onChange: () => void) {
    this.#controls = new OrbitControls(this.camera, element);
    this.#controls.addEventListener('change', onChange);
    element.addEventListener('keydown', (event) => this.#moveByKey(event));
    element.addEventListener('pointerleave', () => (this.#pointer = undefined));
    element.addEventListener('pointermove', ({ clientX, clientY }) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      this.#pointer = new Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2);
    });
  }

  /** The point under the pointer, as far away as the middle of the orbit. */
  get pointer(): Vector3 | undefined {
    if (!this.#pointer) return undefined;
    const facing = this.camera.getWorldDirection(new Vector3());
    const plane = new Plane().setFromNormalAndCoplanarPoint(facing, this.#controls.target);
    this.#raycaster.setFromCamera(this.#pointer, this.camera);
    return this.#raycaster.ray.intersectPlane(plane, new Vector3()) ?? undefined;
  }

  place({ from, at }: Setting['camera']): void {
    const { camera } = this;
    const distance = camera.position.set(...from).distanceTo(this.#controls.target.set(...at));
    Object.assign(camera, { near: distance / 100, far: distance * 50 }).updateProjectionMatrix();
    Object.assign(this.#controls, { minDistance: distance / 10, maxDistance: distance * 10 }).update();
  }

  setAspect(aspect: number): void {
    const halfHeight = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)) * Math.max(1, NARROWEST_ASPECT / aspect);
    const fov = MathUtils.radToDeg(Math.atan(halfHeight) * 2);
    Object.assign(this.camera, { aspect, fov }).updateProjectionMatrix();
  }

  #moveByKey(event: KeyboardEvent): void {
    const move = KEY_MOVES[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const [turn, tilt, zoom] = move;
    const { position } = this.camera;
    const { target } = this.#controls;
    const { radius, phi, theta } = new Spherical().setFromVector3(position.sub(target));
    position.setFromSpherical(new Spherical(radius * zoom, phi + tilt, theta + turn).makeSafe()).add(target);
    this.#controls.update();
  }
}
