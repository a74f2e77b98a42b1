/** `LIGHTS` of src/limits.rs. */
export const MOST_LIGHTS = 16;

/** That one emitter picks from. */
export const MAX_GEOMETRIES = 32;
