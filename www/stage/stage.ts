import type { Backend, BackendName } from './backend';
import { type Programme, Show } from './show';
import { Viewpoint } from './viewpoint';
import { createWebGL } from './webgl';

const MAX_PIXEL_RATIO = 1.5;
const LONGEST_FRAME = 0.1;

/** The figures of the frame just drawn. */
export interface Frame {
  time: number;
  particles: number;
  drawCalls: number;
  /** Undefined if no time passed. */
  updateMilliseconds?: number;
}

/** Keeps one show on screen. While it is paused, it draws only when something has changed. */
export class Stage {
  onFrame: (frame: Frame) => void = () => {};
  onError: (error: unknown) => void = () => {};
  readonly #element: HTMLElement;
  readonly #viewpoint: Viewpoint;
  #backend: Backend = createWebGL();
  #current: { programme: Programme; show: Show } | undefined;
  #paused = false;
  #isFrameRequested = false;
  #previousFrameAt: number | undefined;
  /** Seeks and single steps wait for the next frame, so that dragging the scrubber costs one seek per frame. */
  #wantedTime: number | undefined;
  #wantedSteps = 0;

  constructor(element: HTMLElement) {
    this.#element = element;
    this.#viewpoint = new Viewpoint(element, () => this.#requestFrame());
    element.append(this.#backend.canvas);
    new ResizeObserver(() => this.#resize()).observe(element);
    this.#resize();
  }

  get backendName(): BackendName {
    return this.#backend.name;
  }

  get time(): number {
    return this.#wantedTime ?? this.#current?.show.playback.time ?? 0;
  }

  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    this.#paused = paused;
    this.#previousFrameAt = undefined;
    this.#requestFrame();
  }

  /** If the new show cannot be built, this throws and the old one goes on. */
  play(programme: Programme, time: number): void {
    const show = new Show(this.#backend, programme, this.#viewpoint.camera);
    if (programme.setting !== this.#current?.programme.setting) this.#viewpoint.place(programme.setting.camera);
    this.#current?.show.dispose();
    this.#current = { programme, show };
    this.seek(time);
  }

  seek(time: number): void {
    this.#wantedTime = time;
    this.#wantedSteps = 0;
    this.#requestFrame();
  }

  step(): void {
    this.#wantedSteps++;
    this.paused = true;
  }

  /** Switches renderer, and starts the show again at `time`. WebGPU's code is only fetched here. */
  async useBackend(name: BackendName, time: number): Promise<void> {
    if (name === this.#backend.name) return;
    const backend = name === 'webgl' ? createWebGL() : await (await import('./webgpu')).createWebGPU();
    const previous = this.#backend;
    this.#backend = backend;
    previous.canvas.replaceWith(backend.canvas);
    this.#resize();
    if (this.#current) this.play(this.#current.programme, time);
    previous.dispose();
  }

  #resize(): void {
    const { clientWidth: width, clientHeight: height } = this.#element;
    if (width === 0 || height === 0) return;
    this.#backend.resize(width, height, Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    this.#viewpoint.setAspect(width / height);
    this.#requestFrame();
  }

  #requestFrame(): void {
    if (this.#paused) this.#element.ariaBusy = 'true';
    if (this.#isFrameRequested) return;
    this.#isFrameRequested = true;
    requestAnimationFrame((now) => {
      this.#isFrameRequested = false;
      if (!this.#current) return;
      try {
        this.#draw(this.#current.show, this.#current.programme, now);
      } catch (error) {
        this.#paused = true;
        this.onError(error);
      }
      this.#element.ariaBusy = 'false';
      if (!this.#paused) this.#requestFrame();
    });
  }

  #draw(show: Show, { setting }: Programme, now: number): void {
    const elapsed = Math.min((now - (this.#previousFrameAt ?? now)) / 1000, LONGEST_FRAME);
    const seconds = this.#paused ? this.#wantedSteps * show.world.step : elapsed;
    const wantedTime = this.#wantedTime;
    this.#previousFrameAt = now;
    this.#wantedTime = undefined;
    this.#wantedSteps = 0;
    if (wantedTime !== undefined) show.seek(wantedTime);

    let updateMilliseconds: number | undefined;
    if (seconds > 0) {
      if (show.playback.finished) show.playback.restart();
      const start = performance.now();
      show.advance(seconds, this.#viewpoint.pointer);
      updateMilliseconds = performance.now() - start;
    }
    const drawCalls = this.#backend.render(show.scene, this.#viewpoint.camera, !setting.plain);
    this.onFrame({ time: show.playback.time, particles: show.world.count, drawCalls, updateMilliseconds });
  }
}
