import type { Vector3 } from 'three';
import type { Backend, BackendName } from './backend';
import { Clock } from './clock';
import { type Programme, Show } from './show';
import { Viewpoint } from './viewpoint';
import { createWebGL } from './webgl';

const MAX_PIXEL_RATIO = 1.5;
const RECOUNT_MILLISECONDS = 250;
const LONGEST_FRAME = 0.1;
/** A long replay is spread over frames, so that the page still answers. */
const REPLAY_MILLISECONDS_PER_FRAME = 120;

/** The figures of the frame just drawn. */
export interface Frame {
  time: number;
  particles: number;
  drawCalls: number;
  /** Undefined if no time passed. */
  updateMilliseconds?: number;
}

interface Running {
  programme: Programme;
  show: Show;
  clock: Clock;
}

/** Keeps one show on screen. While it is paused, it draws only when something has changed. */
export class Stage {
  onFrame: (frame: Frame) => void = () => {};
  /** In place of a frame, while a seek has got only `share` of the way. */
  onReplay: (share: number) => void = () => {};
  onError: (error: unknown) => void = () => {};
  readonly #element: HTMLElement;
  readonly #viewpoint: Viewpoint;
  #backend: Backend = createWebGL();
  #current: Running | undefined;
  /** The show in the picture. It is kept until its successor has been drawn, which then finds its shaders compiled. */
  #drawn: Show | undefined;
  #pointerTrack: (Vector3 | undefined)[] = [];
  #paused = false;
  #recounting: ReturnType<typeof setInterval> | undefined;
  #isFrameRequested = false;
  #previousFrameAt: number | undefined;
  /** Seeks and single steps wait for the next frame, so that dragging the scrubber costs one seek per frame. */
  #wantedTime: number | undefined;
  #wantedSteps = 0;

  constructor(element: HTMLElement) {
    this.#element = element;
    this.#viewpoint = new Viewpoint(element, () => this.#requestFrame());
    element.append(this.#backend.canvas);
    element.addEventListener('webglcontextrestored', () => this.#requestFrame(), { capture: true });
    new ResizeObserver(() => this.#resize()).observe(element);
    this.#resize();
  }

  get backendName(): BackendName {
    return this.#backend.name;
  }

  get time(): number {
    return this.#wantedTime ?? this.#current?.clock.time ?? 0;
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
    const previous = this.#current;
    if (programme.setting !== previous?.programme.setting) {
      this.#viewpoint.place(programme.setting.camera);
      this.#pointerTrack = [];
    }
    if (previous?.show !== this.#drawn) previous?.show.dispose();
    this.#current = { programme, show, clock: new Clock(show, this.#pointerTrack) };
    this.seek(time);
  }

  seek(time: number): void {
    this.#wantedTime = time;
    this.#wantedSteps = 0;
    this.#requestFrame();
  }

  /** Goes back to time 0, and forgets how the pointer has steered. */
  restart(): void {
    this.#pointerTrack.length = 0;
    this.seek(0);
  }

  step(): void {
    this.#wantedSteps++;
    this.paused = true;
  }

  /** Switches renderer, and starts the show again at `time()`. WebGPU's code is only fetched here. */
  async useBackend(name: BackendName, time: () => number): Promise<void> {
    if (name !== this.#backend.name) await this.#replaceBackend(name, time);
  }

  async #replaceBackend(name: BackendName, time: () => number): Promise<void> {
    const previous = this.#backend;
    const backend = name === 'webgl' ? createWebGL() : await (await import('./webgpu')).createWebGPU();
    // The visitor may have switched while a lost device was being replaced.
    if (this.#backend !== previous) return backend.dispose();
    this.#backend = backend;
    backend.lost
      ?.then(() => (this.#backend === backend ? this.#replaceBackend(name, time) : undefined))
      .catch((error) => this.onError(error));
    previous.canvas.replaceWith(backend.canvas);
    this.#resize();
    if (this.#current) this.play(this.#current.programme, time());
    this.#setDrawn(undefined);
    previous.dispose();
  }

  #setDrawn(show: Show | undefined): void {
    if (show !== this.#drawn) this.#drawn?.dispose();
    this.#drawn = show;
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
        if (!this.#catchUp(this.#current.clock)) return this.#requestFrame();
        this.#draw(this.#current, now);
      } catch (error) {
        this.#paused = true;
        this.#wantedTime = undefined;
        this.onError(error);
      }
      this.#element.ariaBusy = 'false';
      if (!this.#paused) this.#requestFrame();
    });
  }

  /** Returns whether the show is at the time that was asked for. */
  #catchUp(clock: Clock): boolean {
    const wanted = this.#wantedTime;
    if (wanted === undefined) return true;
    this.#previousFrameAt = undefined;
    if (clock.seek(wanted, performance.now() + REPLAY_MILLISECONDS_PER_FRAME)) this.#wantedTime = undefined;
    else this.onReplay(clock.time / wanted);
    return this.#wantedTime === undefined;
  }

  #draw({ programme, show, clock }: Running, now: number): void {
    const elapsed = Math.min((now - (this.#previousFrameAt ?? now)) / 1000, LONGEST_FRAME);
    const steps = this.#wantedSteps;
    const { pointer, camera } = this.#viewpoint;
    this.#previousFrameAt = now;
    this.#wantedSteps = 0;
    if (show.playback.finished && (steps > 0 || !this.#paused)) clock.seek(0, Infinity);

    const start = performance.now();
    const hasMoved = this.#paused ? clock.step(steps, pointer) : clock.play(elapsed, pointer);
    const updateMilliseconds = hasMoved ? performance.now() - start : undefined;
    const drawCalls = this.#backend.render(show.scene, camera, !programme.setting.plain);
    this.#setDrawn(show);
    const report = (): void => this.onFrame({ time: clock.time, particles: show.world.count, drawCalls });
    this.onFrame({ time: clock.time, particles: show.world.count, drawCalls, updateMilliseconds });
    // The GPU's count comes later, and a paused picture has no next frame to show it.
    clearInterval(this.#recounting);
    if (show.isOnGpu)
      this.#recounting = setInterval(
        () => this.#paused && this.#current?.show === show && report(),
        RECOUNT_MILLISECONDS,
      );
  }
}
