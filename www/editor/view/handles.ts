// What is drawn over the picture to be grabbed: a marker on each thing, and on the selected one a gizmo and grips.
import {
  BufferGeometry,
  type Camera,
  Group,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Object3D,
  Scene,
  Vector2,
  Vector3,
} from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { create } from '../../dom';
import { drag } from '../controls/drag';
import type { Doc } from '../model/document';
import { type Json, getAt, rounded, setAt, tidy } from '../model/json';
import { partsOf, vectorFrom } from '../model/pose';
import { labelOf } from '../model/schema';
import { edit, selection } from '../model/session';
import { Signal } from '../model/signal';
import type { Grip } from './outlines';
import { POSE_KEYS, type Thing, thingsIn } from './things';

export type Tool = 'none' | 'translate' | 'rotate' | 'scale';
export const tool = new Signal<Tool>('translate');

const SELECTED = new LineBasicMaterial({ color: '#ffa245', transparent: true, opacity: 0.8, toneMapped: false });
const OTHER = new LineBasicMaterial({ color: '#5fb4d8', transparent: true, opacity: 0.4, toneMapped: false });
const KEY_STEP = 0.05;

export class Handles {
  readonly scene = new Scene();
  readonly gizmo: TransformControls;
  readonly #layer: HTMLElement;
  readonly #camera: Camera;
  readonly #proxy = new Object3D();
  readonly #lines = new Group();
  readonly #buttons = new Map<string, HTMLElement>();
  readonly #anchor = new Matrix4();
  #things: Thing[] = [];
  #selected: Thing | undefined;
  #drawn: unknown[] = [];

  constructor(canvas: HTMLElement, layer: HTMLElement, camera: Camera) {
    this.#layer = layer;
    this.#camera = camera;
    this.gizmo = new TransformControls(camera, canvas);
    this.gizmo.size = 0.8;
    this.gizmo.addEventListener('objectChange', () => this.#writePose());
    this.scene.add(this.#proxy, this.#lines, this.gizmo.getHelper());
  }

  #writePose(): void {
    const { path, json } = this.#selected!;
    const isEmitter = path[0] === 'emitters';
    this.#proxy.updateMatrix();
    const matrix = (isEmitter ? this.#anchor.clone().invert() : new Matrix4()).multiply(this.#proxy.matrix);
    const key = POSE_KEYS[this.gizmo.mode];
    if (json.matrix) edit((doc) => setAt(doc, [...path, 'matrix'], matrix.toArray()));
    else edit((doc) => setAt(doc, [...path, key], partsOf(matrix)[key]));
  }

  #onScreen(point: Vector3): Vector2 | undefined {
    const { x, y, z } = point.project(this.#camera);
    const { clientWidth, clientHeight } = this.#layer;
    return Math.abs(z) <= 1 ? new Vector2(((x + 1) / 2) * clientWidth, ((1 - y) / 2) * clientHeight) : undefined;
  }

  #resize({ outlinePath, json }: Thing, { path, value, gain }: Grip, units: number): void {
    edit((doc) => {
      const owner = getAt(doc, outlinePath) as Json;
      if (path.length > 1) owner[path[0]] = vectorFrom(json[path[0]], 1).toArray();
      setAt(owner, path, rounded(tidy(Math.max(0, value + units * gain), 3)));
    });
  }

  #showGrip(thing: Thing, grip: Grip): string {
    const label = `${grip.path.map((key) => (typeof key === 'number' ? 'XYZ'[key] : labelOf(key))).join(' ')} handle`;
    const point = (units: number): Vector3 =>
      new Vector3(...grip.at).addScaledVector(new Vector3(...grip.axis), units).applyMatrix4(thing.outlineMatrix);
    const button = this.#place(label, label, 'grip', point(0));
    Object.assign(button, { role: 'slider', ariaValueNow: String(grip.value) });
    button.onpointerdown = (event) => {
      const nudge = point(0).distanceTo(this.#camera.position) / 100;
      const [from, to] = [this.#onScreen(point(0)), this.#onScreen(point(nudge))];
      if (!from || !to) return;
      const perUnit = to.sub(from).divideScalar(nudge);
      drag(event, ({ dx, dy }) =>
        this.#resize(thing, grip, perUnit.dot(new Vector2(dx, dy)) / (perUnit.lengthSq() || 1)),
      );
    };
    button.onkeydown = ({ key }) => {
      if (key.startsWith('Arrow')) this.#resize(thing, grip, /Up|Right/.test(key) ? KEY_STEP : -KEY_STEP);
    };
    return label;
  }

  #showMarker({ path, name, matrix }: Thing): string {
    const id = path.join();
    const button = this.#place(id, `Select ${name}`, 'marker', new Vector3().setFromMatrixPosition(matrix));
    // The tree offers the same to the keyboard.
    button.tabIndex = -1;
    button.onclick = () => (selection.value = path);
    return id;
  }

  #place(id: string, label: string, className: string, point: Vector3): HTMLElement {
    const button = this.#buttons.get(id) ?? this.#layer.appendChild(create('button', { className }));
    const place = this.#onScreen(point);
    this.#buttons.set(id, button);
    button.title = button.ariaLabel = label;
    button.hidden = !place;
    if (place) button.style.translate = `${place.x}px ${place.y}px`;
    return button;
  }

  #drawOutlines(): void {
    for (const lines of this.#lines.children) (lines as LineSegments).geometry.dispose();
    this.#lines.clear();
    for (const thing of this.#things) {
      if (thing !== this.#selected && thing.path[0] === 'emitters') continue;
      const points = thing.outline.lines.flatMap((line) => line.slice(1).flatMap((point, at) => [line[at], point]));
      const geometry = new BufferGeometry().setFromPoints(
        points.map((point) => new Vector3(...point).applyMatrix4(thing.outlineMatrix)),
      );
      this.#lines.add(new LineSegments(geometry, thing === this.#selected ? SELECTED : OTHER));
    }
  }

  update(doc: Doc, anchor: Matrix4): void {
    const mode = tool.value;
    const state = [doc, selection.value, mode, ...anchor.elements];
    if (state.some((part, at) => part !== this.#drawn[at])) {
      this.#drawn = state;
      this.#anchor.copy(anchor);
      this.#things = mode === 'none' ? [] : thingsIn(doc, anchor);
      this.#selected = this.#things.find(({ path }) => path.join() === selection.value.join());
      this.#drawOutlines();
    }
    const selected = this.#selected;
    if (selected && mode !== 'none' && selected.keys.includes(POSE_KEYS[mode])) {
      const { position, quaternion, scale } = this.#proxy;
      if (!this.gizmo.dragging) selected.matrix.decompose(position, quaternion, scale);
      this.gizmo.attach(this.#proxy).mode = mode;
    } else this.gizmo.detach();

    const origin = selected && new Vector3().setFromMatrixPosition(selected.matrix);
    // A marker under the gizmo would take its clicks.
    const isClear = ({ matrix }: Thing): boolean => !origin?.equals(new Vector3().setFromMatrixPosition(matrix));
    const shown = new Set([
      ...this.#things.filter(isClear).map((thing) => this.#showMarker(thing)),
      ...(selected?.outline.grips.map((grip) => this.#showGrip(selected, grip)) ?? []),
    ]);
    for (const [id, button] of this.#buttons) {
      if (shown.has(id)) continue;
      button.remove();
      this.#buttons.delete(id);
    }
  }
}
