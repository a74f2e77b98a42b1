import { Effect } from 'emberwake';
import { byId, showAlert } from '../dom';
import { showFailure } from '../failure';
import { type BackendName, hasWebGPU } from '../stage/backend';
import type { Setting } from '../stage/demo';
import { Stage } from '../stage/stage';
import { keepInAddress } from './address';
import { type Exhibit, markInGallery } from './gallery';
import { Options } from './options';
import { Readouts } from './readouts';
import { showSource } from './source-view';
import { Transport } from './transport';

/** What is on the stage. */
interface Subject {
  effect: Effect;
  setting: Setting;
}

/** Decides what the stage plays, as the visitor chooses effects. */
export class Playground {
  readonly transport: Transport;
  readonly #stage = new Stage(byId('picture'));
  readonly #readouts = new Readouts();
  readonly #options: Options;
  #subject!: Subject;

  constructor(query: URLSearchParams) {
    this.transport = new Transport(this.#stage);
    this.#options = new Options(query, () => this.#play(this.#subject, this.transport.position));
    this.#stage.onFrame = (frame) => {
      this.#readouts.show(frame);
      this.transport.showTime(frame.time);
    };
    this.#stage.onReplay = (share) => this.transport.showTime(this.#stage.time, share);
    this.#stage.onError = (error) => {
      showFailure('This effect could not be drawn. Choose another, or reload the page.', error);
      this.transport.showTime(this.#stage.time);
    };
  }

  showExhibit(exhibit: Exhibit): void {
    const { name, demo, source, title, caption } = exhibit;
    this.#options.resetPoints(demo.draw !== undefined, demo.onGpu && this.#stage.backendName === 'webgpu');
    this.#play({ effect: new Effect(demo.emitters), setting: demo }, demo.opensAt ?? 0);
    this.transport.reset(demo);
    byId('title').textContent = title;
    byId('caption').textContent = caption;
    byId<HTMLAnchorElement>('edit').href = `editor.html?effect=${name}`;
    markInGallery(exhibit);
    showSource(`${name}.ts`, source);
    keepInAddress({ effect: name });
    this.#options.keepInAddress();
  }

  /** Returns the backend in use afterwards, which is the old one if the new one cannot start. */
  async useBackend(name: BackendName): Promise<BackendName> {
    try {
      const isOffered = name === 'webgl' || (await hasWebGPU());
      if (isOffered) await this.#stage.useBackend(name, () => this.transport.position);
      if (this.#subject?.setting.onGpu) this.#options.resetPoints(true, this.#stage.backendName === 'webgpu');
      showAlert(isOffered ? '' : 'This browser offers no WebGPU, so the picture stays on WebGL.');
    } catch (error) {
      showFailure('That renderer could not start. Check your connection, and reload the page.', error);
    }
    return this.#stage.backendName;
  }

  #play(subject: Subject, time: number): void {
    this.#stage.play({ effect: subject.effect, setting: subject.setting, ...this.#options.values }, time);
    this.#subject = subject;
    this.#readouts.reset();
    showAlert();
  }
}
