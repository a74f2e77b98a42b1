// Builds the effect that the viewport plays. An edit of an emitter reuses the textures and meshes that are loaded.
import type { Effect, EmitterDraft } from 'emberwake';
import { loader } from '../files/images';
import { type Doc, type Emitter, METADATA, isHeard, playedEmitters } from '../model/document';
import type { Json } from '../model/json';
import { peakOf } from '../model/values';

/** Particles times steps. A prewarm runs in one call, which cannot be spread over frames. */
const LARGEST_PREWARM = 10_000_000;
/** A guess at how many particles a sub-emitter adds to each of its parent's. */
const HEIRS = 20;

const SILENT = { emissionOverTime: 0, duration: 1e9 };

function prewarmWork(emitter: Emitter, cap: number): number {
  const duration = Number(emitter.duration);
  const bursts = (emitter.emissionBursts as Json[]).map(({ count, cycle }) => peakOf(count) * Number(cycle || 100));
  const steady = peakOf(emitter.emissionOverTime) * Math.min(peakOf(emitter.startLife), duration);
  const hasHeirs = emitter.behaviors.some(({ subParticleSystem }) => subParticleSystem !== undefined);
  const alive = bursts.reduce((sum, count) => sum + count, steady) * (hasHeirs ? HEIRS : 1);
  return Math.min(alive, cap) * duration * 60;
}

export class Effects {
  /** True while images are being decoded. */
  isLoading = false;
  #source: { assets: Json; geometries: string; effect: Effect } | undefined;

  constructor(onLoaded: () => void) {
    let starts = 0;
    loader.manager.onStart = () => {
      starts++;
      this.isLoading = true;
    };
    loader.manager.onLoad = () => {
      const seen = starts;
      // The textures take their images a moment after the manager has heard of them.
      setTimeout(() => {
        this.isLoading = starts !== seen;
        onLoaded();
      });
    };
  }

  /** Those of the textures, materials and meshes. */
  get warnings(): string[] {
    return this.#source?.effect.warnings ?? [];
  }

  /** An effect that holds these assets, and emits nothing. */
  load(assets: Json, geometries: unknown[] = []): Effect {
    // The loader builds only the geometries that some emitter uses.
    const emitters = [SILENT, ...geometries.map((instancingGeometry) => ({ ...SILENT, instancingGeometry }))];
    return loader.parse({ ...assets, metadata: METADATA, emitters });
  }

  build(doc: Doc): Effect {
    const geometries = [...new Set(doc.emitters.flatMap(({ instancingGeometry }) => instancingGeometry ?? []))];
    if (this.#source?.assets !== doc.assets || this.#source.geometries !== geometries.join()) {
      const effect = this.load(doc.assets, geometries);
      if (this.#source) this.release(this.#source.effect);
      this.#source = { assets: doc.assets, geometries: geometries.join(), effect };
    }
    const notes: string[] = [];
    let work = 0;
    const emitters = playedEmitters(doc).map((emitter, index) => {
      const visible = emitter.visible && isHeard(doc, doc.emitters[index]);
      if (emitter.prewarm && emitter.looping) work += prewarmWork(emitter, doc.preview.maxParticles);
      const prewarm = emitter.prewarm && work <= LARGEST_PREWARM;
      if (emitter.prewarm && !prewarm)
        notes.push(`The preview leaves out the prewarm of "${emitter.name}", which would hold up the page.`);
      return { ...emitter, visible, prewarm };
    });
    const effect = this.#source.effect.derive((drafts) =>
      drafts.splice(0, Infinity, ...(emitters as unknown as EmitterDraft[])),
    );
    for (const note of notes) effect.addWarning(note);
    return effect;
  }

  release(effect: Effect): void {
    loader.release(effect);
    effect.dispose();
  }
}
