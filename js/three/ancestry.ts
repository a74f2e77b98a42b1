import { Matrix4, type Object3D } from 'three';
import { type Pose, blankPose, hasPose, keepPose } from './pose.js';

/** What a parent passes down to the effect nodes under it. It is worked out once per frame, however many they are. */
export class Ancestry {
  readonly matrix = new Matrix4();
  /** Goes up when the matrix changes. */
  version = 0;
  visible = true;
  isInScene = false;
  #frame: number | undefined;
  /** What {@link changes} last found, and in which frame. */
  #seen: { frame: number; pose: Pose; visible: boolean; above: Ancestry; changesAbove: number } | undefined;
  #changes = 0;

  constructor(readonly parent: Object3D | null) {}

  /** Counts the changes to the pose, visibility or parent of any ancestor. Unlike {@link refresh}, it makes no matrix. */
  changes(frame: number): number {
    const { parent } = this;
    if (!parent || this.#seen?.frame === frame) return this.#changes;
    const seen = (this.#seen ??= { frame, pose: blankPose(), visible: true, above: this, changesAbove: 0 });
    const above = parent.parent === seen.above.parent ? seen.above : ancestryOf(parent.parent);
    const changesAbove = above.changes(frame);
    const isAsSeen = above === seen.above && changesAbove === seen.changesAbove && parent.visible === seen.visible;
    seen.frame = frame;
    if (isAsSeen && hasPose(parent, seen.pose)) return this.#changes;
    keepPose(parent, seen.pose);
    seen.visible = parent.visible;
    seen.above = above;
    seen.changesAbove = changesAbove;
    return ++this.#changes;
  }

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

export function isInScene(object: Object3D): boolean {
  return object.parent ? isInScene(object.parent) : 'isScene' in object;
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
