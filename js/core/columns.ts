// Generated from the tables in src/ by `npm run generate`. Change those instead.

/** Every store's columns and their values per row. The core knows each by its place here. */
export const COLUMNS = {
  scalars: 3,
  position: 3,
  previousPosition: 3,
  velocity: 3,
  size: 3,
  previousSize: 3,
  startSize: 3,
  color: 4,
  previousColor: 4,
  startColor: 4,
  rotation: 1,
  previousRotation: 1,
  uvTile: 1,
  id: 1,
  previousVelocity: 3,
  progress: 1,
  orientation: 4,
};

/** The columns that hold something other than f32s. */
export const NOT_FLOAT: readonly string[] = ['scalars', 'id'];

/** The f32 columns that every store has. */
export type ColumnName = Exclude<keyof typeof COLUMNS, 'scalars' | 'id' | 'orientation'>;
