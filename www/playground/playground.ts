import { Effect, type EmitterDescription } from 'emberwake';
import { byId, create, messageOf, showAlert } from '../dom';
import { Editor } from '../editor/editor';
import { ImageShelf, isImage } from '../editor/image-shelf';
import { showFailure } from '../failure';
import { type BackendName, hasWebGPU } from '../stage/backend';
import type { Setting } from '../stage/demo';
import { Stage } from '../stage/stage';
import { keepInAddress } from './address';
import { settingForFile } from './file-setting';
import { type Exhibit, markInGallery } from './gallery';
import { Options } from './options';
import { Readouts } from './readouts';
import { showSource } from './source-view';
import { offerSourceTab } from './tabs';
import { Transport } from './transport';

/** What is on the stage. */
interface Subject {
  name: string;
  effect: Effect;
  setting: Setting;
}

function isWholeFile(json: unknown): json is object {
  return typeof json === 'object' && json !== null && ('metadata' in json || 'object' in json);
}

/** Decides what the stage plays, as the visitor chooses, opens and edits effects. */
export class Playground {
  readonly transport: Transport;
  readonly #stage = new Stage(byId('picture'));
  readonly #readouts = new Readouts();
  readonly #images = new ImageShelf();
  readonly #editor = new Editor((description, isStale) => this.#playEdit(description, isStale));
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
    this.#present({ name, effect: new Effect(demo.emitters), setting: demo }, title, caption, exhibit);
    this.#editor.load(demo.emitters, this.#subject.effect.warnings);
    showSource(`${name}.ts`, source);
    keepInAddress({ effect: name });
    this.#options.keepInAddress();
  }

  /** Takes an effect file with its images, or images alone for the effect that is already open. */
  async openFiles(files: File[]): Promise<void> {
    const others = files.filter((file) => !isImage(file));
    const file = others.find(({ name }) => /\.json$/i.test(name)) ?? others.at(0);
    try {
      await Promise.all(files.filter(isImage).map((image) => this.#images.add(image)));
      if (!file) return this.#editor.resubmit();
      const effect = await this.#images.loader.parseAsync(await file.arrayBuffer());
      const subject = { name: file.name.replace(/\.json$/i, ''), effect, setting: settingForFile(effect) };
      this.#present(subject, file.name, 'Read in your browser; nothing is uploaded.');
      this.#editor.load(effect.toJSON(), effect.warnings);
    } catch (error) {
      showAlert(`Could not open ${file?.name ?? 'the images'}: ${messageOf(error)}`);
    }
  }

  download(): void {
    const { name, effect } = this.#subject;
    const href = URL.createObjectURL(
      new Blob([JSON.stringify(this.#images.pack(effect))], { type: 'application/json' }),
    );
    create('a', { href, download: `${name}.emberwake.json` }).click();
    URL.revokeObjectURL(href);
  }

  /** Returns the backend in use afterwards, which is the old one if the new one cannot start. */
  async useBackend(name: BackendName): Promise<BackendName> {
    try {
      const isOffered = name === 'webgl' || (await hasWebGPU());
      if (isOffered) await this.#stage.useBackend(name, () => this.transport.position);
      showAlert(isOffered ? '' : 'This browser offers no WebGPU, so the picture stays on WebGL.');
    } catch (error) {
      showFailure('That renderer could not start. Check your connection, and reload the page.', error);
    }
    return this.#stage.backendName;
  }

  #present(subject: Subject, title: string, caption: string, exhibit?: Exhibit): void {
    const { setting } = subject;
    this.#options.resetPoints(setting.draw !== undefined);
    this.#play(subject, setting.opensAt ?? 0);
    this.transport.reset(setting);
    byId('title').textContent = title;
    byId('caption').textContent = caption;
    markInGallery(exhibit);
    offerSourceTab(exhibit !== undefined);
  }

  async #playEdit(description: unknown, isStale: () => boolean): Promise<string[]> {
    const effect = isWholeFile(description)
      ? await this.#images.loader.parseAsync(description)
      : new Effect(description as EmitterDescription);
    if (!isStale()) this.#play({ ...this.#subject, effect }, this.transport.position);
    return effect.warnings;
  }

  #play(subject: Subject, time: number): void {
    const previous: Effect | undefined = this.#subject?.effect;
    this.#stage.play({ effect: subject.effect, setting: subject.setting, ...this.#options.values }, time);
    this.#subject = subject;
    if (previous && previous !== subject.effect) this.#images.loader.release(previous);
    this.#readouts.reset();
    showAlert();
  }
}
