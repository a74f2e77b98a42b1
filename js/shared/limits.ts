/** `LIGHTS` of src/limits.rs. */
export const MOST_LIGHTS = 16;
