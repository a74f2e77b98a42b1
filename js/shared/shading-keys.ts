/** The keys of an emitter that the features of a built-in shader follow. */
export const FEATURE_KEYS = [
  'uv',
  'uvDistortion',
  'colorRamp',
  'dissolve',
  'intensity',
  'rim',
  'cameraFade',
  'refraction',
  'lit',
  'sixWay',
  'fixedLight',
  'srgbColor',
  'premultipliedTexture',
] as const;

/** Within those, and within a material, the keys that hold textures. */
export const MAP_KEY = /map$/i;
