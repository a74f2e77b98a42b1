// Records the viewport as a sprite sheet or a video.
import { Color } from 'three';
import { create } from '../../dom';
import { currentDoc } from '../model/session';
import { STEP } from './player';
import type { Viewport } from './viewport';

const SLICE_MS = 30;
const VIDEO_TYPES = ['video/webm;codecs=vp9', 'video/webm;codecs=vp8', 'video/mp4'];
const VIDEO_RATE = 30;

export interface Take {
  from: number;
  to: number;
  signal: AbortSignal;
  onProgress(share: number): void;
}

const pause = (milliseconds = 0): Promise<void> => new Promise((resume) => setTimeout(resume, milliseconds));

async function borrow(viewport: Viewport, width: number, height: number, work: () => Promise<Blob>): Promise<Blob> {
  viewport.isLent = true;
  try {
    viewport.resize(width, height);
    viewport.player.play(currentDoc());
    return await work();
  } finally {
    viewport.isLent = false;
    viewport.set.ground.visible = true;
    viewport.fit();
  }
}

async function goTo({ player }: Viewport, take: Take, share: number): Promise<void> {
  const time = Math.round((take.from + (take.to - take.from) * share) / STEP) * STEP;
  do {
    await pause();
    take.signal.throwIfAborted();
  } while (!player.reach(time, SLICE_MS));
  take.onProgress(share);
}

/** A pixel's alpha is how little it changes between a black and a white background. That also holds for additive light. */
function matte(onBlack: ImageData, onWhite: ImageData): ImageData {
  const [dark, light] = [onBlack.data, onWhite.data];
  for (let at = 0; at < dark.length; at += 4) {
    const alpha = 255 - Math.min(light[at] - dark[at], light[at + 1] - dark[at + 1], light[at + 2] - dark[at + 2]);
    for (let part = 0; part < 3; part++) dark[at + part] *= 255 / (alpha || 1);
    dark[at + 3] = alpha;
  }
  return onBlack;
}

export function recordSheet(
  viewport: Viewport,
  take: Take,
  columns: number,
  rows: number,
  size: number,
  isClear: boolean,
): Promise<Blob> {
  const sheet = create('canvas', { width: columns * size, height: rows * size });
  const cell = create('canvas', { width: size, height: size }).getContext('2d', { willReadFrequently: true })!;
  const shoot = (background: string, bloom: number): ImageData => {
    viewport.set.scene.background = new Color(background);
    viewport.draw(bloom);
    cell.drawImage(viewport.renderer.domElement, 0, 0);
    return cell.getImageData(0, 0, size, size);
  };
  return borrow(viewport, size, size, async () => {
    const { background, bloom } = currentDoc().preview;
    viewport.set.ground.visible = false;
    for (let frame = 0; frame < columns * rows; frame++) {
      await goTo(viewport, take, (frame + 1) / (columns * rows));
      const picture = isClear ? matte(shoot('#000', 0), shoot('#fff', 0)) : shoot(background, bloom);
      sheet.getContext('2d')!.putImageData(picture, (frame % columns) * size, Math.floor(frame / columns) * size);
    }
    const blob = await new Promise<Blob | null>((done) => sheet.toBlob(done));
    return blob ?? Promise.reject(new Error('the sheet is too large for this browser; use fewer or smaller frames'));
  });
}

export function recordVideo(viewport: Viewport, take: Take, width: number, height: number): Promise<Blob> {
  return borrow(viewport, width, height, async () => {
    const mimeType = VIDEO_TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
    if (!mimeType) throw new Error('this browser cannot record video');
    const film = create('canvas', { width, height }).getContext('2d')!;
    const shoot = (): void => {
      viewport.draw(currentDoc().preview.bloom);
      film.drawImage(viewport.renderer.domElement, 0, 0);
    };
    await goTo(viewport, take, 0);
    shoot();
    const recorder = new MediaRecorder(film.canvas.captureStream(VIDEO_RATE), { mimeType, videoBitsPerSecond: 12e6 });
    const parts: Blob[] = [];
    recorder.addEventListener('dataavailable', ({ data }) => parts.push(data));
    const stopped = new Promise((done) => recorder.addEventListener('stop', done));
    recorder.start();
    try {
      // The recorder goes by the wall clock, so a slow machine drops frames and keeps the pace.
      const start = performance.now();
      for (let share = 0; share < 1; await pause(500 / VIDEO_RATE)) {
        share = Math.min((performance.now() - start) / 1000 / (take.to - take.from), 1);
        await goTo(viewport, take, share);
        shoot();
      }
    } finally {
      recorder.stop();
    }
    await stopped;
    return new Blob(parts, { type: mimeType.replace(/;.*/, '') });
  });
}
