// Whatever of a document has a place in the viewport: emitters, colliders and fields.
import type { Matrix4 } from 'three';
import type { Doc } from '../model/document';
import { nameOf } from '../model/emitters';
import type { Json, Path } from '../model/json';
import { matrixOf } from '../model/pose';
import { SCENERY_LISTS, sceneryKind } from '../model/preview';
import { blankOf, formOf, labelOf } from '../model/schema';
import { type Outline, sceneryOutline, shapeOutline } from './outlines';

/** The key that each tool changes. */
export const POSE_KEYS = { translate: 'position', rotate: 'rotation', scale: 'scale' } as const;

export interface Thing {
  path: Path;
  name: string;
  /** With its defaults filled in. */
  json: Json;
  /** The keys of a pose that it can have. */
  keys: string[];
  matrix: Matrix4;
  /** Where its outline lies in the world, and where the outline's sizes are written. */
  outlineMatrix: Matrix4;
  outlinePath: Path;
  outline: Outline;
}

export function thingsIn(doc: Doc, anchor: Matrix4): Thing[] {
  const emitters = doc.emitters.map((json, index): Thing => {
    const matrix = anchor.clone().multiply(matrixOf(json));
    const shape = json.shape as Json;
    const path = ['emitters', index];
    const outlineMatrix = matrix.clone().multiply(matrixOf(shape));
    return {
      path,
      name: nameOf(json, index),
      json,
      keys: Object.values(POSE_KEYS),
      matrix,
      outlineMatrix,
      outlinePath: [...path, 'shape'],
      outline: shapeOutline(shape),
    };
  });
  const scenery = SCENERY_LISTS.flatMap((list) =>
    doc.preview[list].map((given, index): Thing => {
      const form = formOf(sceneryKind(list), given);
      const json = { ...blankOf(form), ...given };
      // A field's `scale` is the size of its swirls.
      const keys = Object.keys(form.properties!).filter((key) => key !== 'scale' || list === 'colliders');
      const matrix = matrixOf(keys.includes('scale') ? json : { ...json, scale: 1 });
      const path = ['preview', list, index];
      return {
        path,
        name: labelOf(String(json.type)),
        json,
        keys,
        matrix,
        outlineMatrix: matrix,
        outlinePath: path,
        outline: sceneryOutline(json),
      };
    }),
  );
  return [...emitters, ...scenery];
}
