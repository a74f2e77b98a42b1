/** As `limits::IMAGE_PIXELS`. */
const LONGEST_SIDE = 512;

export interface Picture {
  columns: number;
  rows: number;
  /** RGBA from 0 to 255. */
  pixels: Float32Array;
}

interface Image {
  width: number;
  height: number;
  data?: ArrayLike<number>;
}

function drawn(image: Image, width: number, height: number): Image {
  const canvas = globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(width, height);
  const context = Object.assign(canvas, { width, height }).getContext('2d') as CanvasRenderingContext2D;
  context.drawImage(image as CanvasImageSource, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** The pixels of an image, a canvas or RGBA data, scaled down if need be. `undefined` if it has none that can be read. */
export function pictureOf(source: unknown, flips = false): Picture | undefined {
  let image = source as Image;
  if (!(image?.width > 0 && image.height > 0)) return undefined;
  const shrink = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const [columns, rows] = [image.width, image.height].map((side) => Math.max(1, Math.round(side * shrink)));
  try {
    if (!image.data) image = drawn(image, columns, rows);
  } catch {
    // It is compressed, or from another origin.
    return undefined;
  }
  const { width, height, data } = image as Required<Image>;
  if (data.length !== width * height * 4 || data instanceof Uint16Array) return undefined;
  const scale = data instanceof Float32Array ? 255 : 1;
  const pixels = new Float32Array(columns * rows * 4);
  for (let pixel = 0; pixel < columns * rows; pixel++) {
    const row = Math.floor((Math.floor(pixel / columns) * height) / rows);
    const from = (flips ? height - 1 - row : row) * width + Math.floor(((pixel % columns) * width) / columns);
    for (let part = 0; part < 4; part++) pixels[pixel * 4 + part] = data[from * 4 + part] * scale;
  }
  return { columns, rows, pixels };
}
