/** Every store's columns and their values per row, in the order of `column` in `src/wasm/store.rs`. */
export const COLUMNS = {
  position: 3,
  velocity: 3,
  size: 3,
  startSize: 3,
  previousPosition: 3,
  previousSize: 3,
  color: 4,
  startColor: 4,
  previousColor: 4,
  rotation: 1,
  previousRotation: 1,
  uvTile: 1,
  previousVelocity: 3,
  progress: 1,
  scalars: 3,
  id: 1,
};

export const COLUMN_NAMES = Object.keys(COLUMNS);

/** The f32 columns that every store has. */
export type ColumnName = Exclude<keyof typeof COLUMNS, 'scalars' | 'id'>;
