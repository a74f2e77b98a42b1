import { CanvasTexture, MathUtils } from 'three';

/** All from 0 to 1. Alpha alone is white. */
export type Texel =
  number | [alpha: number, brightness: number] | [alpha: number, red: number, green: number, blue: number];

/** Takes `x` and `y` from -1 to 1, with `y` up, and the distance from the centre. */
export type Painter = (x: number, y: number, radius: number) => Texel;

/** Falls from 1 at `from` to 0 at a radius of 1, so that a sprite's quad never shows. */
export const edgeFade = (radius: number, from: number): number => 1 - MathUtils.smoothstep(radius, from, 1);

/** Paints square tiles in rows, from the top left. */
export function paintTiles(tiles: Painter[], size: number, columns = 1): HTMLCanvasElement {
  const [width, height] = [columns * size, (tiles.length / columns) * size];
  const image = new ImageData(width, height);
  const { data } = image;
  tiles.forEach((painter, tile) => {
    const [left, top] = [(tile % columns) * size, Math.floor(tile / columns) * size];
    for (let row = 0; row < size; row++) {
      const y = 1 - ((row + 0.5) / size) * 2;
      for (let column = 0; column < size; column++) {
        const x = ((column + 0.5) / size) * 2 - 1;
        const texel = painter(x, y, Math.sqrt(x * x + y * y));
        const [alpha, red = 1, green = red, blue = red] = typeof texel === 'number' ? [texel] : texel;
        const at = ((top + row) * width + left + column) * 4;
        data[at] = red * 255;
        data[at + 1] = green * 255;
        data[at + 2] = blue * 255;
        data[at + 3] = alpha * 255;
      }
    }
  });
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0);
  return canvas;
}

export function paint(name: string, painter: Painter, size = 128): CanvasTexture {
  return Object.assign(new CanvasTexture(paintTiles([painter], size)), { name });
}
