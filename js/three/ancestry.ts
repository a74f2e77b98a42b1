import { Matrix4, type Object3D } from 'three';

/** What a parent passes down to the effect nodes under it. It is worked out once per frame, however many they are. */
export class Ancestry {
  readonly matrix = new Matrix4();
  /** Goes up when the matrix changes. */
  version = 0;
  visible = true;
  isInScene = false;
  #frame: number | undefined;

  constructor(readonly parent: Object3D | null) {}

  refresh(frame: number): void {
    const { parent } = this;
    if (frame === this.#frame || !parent) return;
    this.#frame = frame;
    parent.updateWorldMatrix(true, false);
    if (!this.matrix.equals(parent.matrixWorld)) {
      this.matrix.copy(parent.matrixWorld);
      this.version++;
    }
    let root = parent;
    for (this.visible = root.visible; root.parent; this.visible &&= root.visible) root = root.parent;
    this.isInScene = 'isScene' in root;
  }
}

const known = new WeakMap<Object3D, Ancestry>();

export function ancestryOf(parent: Object3D | null): Ancestry {
  if (!parent) return new Ancestry(null);
  if (!known.has(parent)) known.set(parent, new Ancestry(parent));
  return known.get(parent)!;
}

let frames = 0;

/** A number that no ancestry has been refreshed for. */
export function nextFrame(): number {
  return ++frames;
}
