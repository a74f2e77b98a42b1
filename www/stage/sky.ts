import { CanvasTexture, SRGBColorSpace } from 'three';

/** A background that blends from one colour at the top to another at the bottom. */
export function createSky([top, bottom]: [string, string] = ['#0b0d18', '#1a1c2a']): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 256 });
  const context = canvas.getContext('2d')!;
  const gradient = context.createLinearGradient(0, 0, 0, 256);
  gradient.addColorStop(0, top);
  gradient.addColorStop(1, bottom);
  context.fillStyle = gradient;
  context.fillRect(0, 0, 1, 256);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}
