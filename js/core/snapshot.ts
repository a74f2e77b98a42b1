import type { Effect } from './effect.js';
import { type Engine, type Play, announceAll } from './engine.js';
import type { RawSnapshot } from './generated/emberwake.js';
import { checked, disposedError } from './runtime.js';
import type { SceneryList } from './scenery.js';
import { invoke, visitAll } from './visit.js';

interface Contents {
  raw: RawSnapshot;
  /** Each live instance, with what the core does not keep of it. */
  instances: Map<Play, { effect: Effect; autoDispose: boolean }>;
  scenery: SceneryList;
  restorers: (() => void)[];
  /** The round of the latest reports. */
  round: number;
}

/** A world's whole state at one moment, held in memory. It can be restored any number of times. */
export class Snapshot {
  /** @internal */
  readonly engine: Engine;
  #contents: Contents | undefined;

  /** @internal */
  constructor(engine: Engine, scenery: SceneryList) {
    this.engine = engine;
    engine.atRest(() => {
      const instances: Contents['instances'] = new Map();
      engine.instances.forEach((play) => instances.set(play, { effect: play.effect, autoDispose: play.autoDispose }));
      const restorers: (() => void)[] = [];
      for (const instance of instances.keys()) instance.save(restorers);
      const raw = checked(engine.raw.snapshot());
      this.#contents = { raw, instances, scenery: new Map(scenery), restorers, round: engine.reports.round };
    });
  }

  /** @internal */
  restoreInto(scenery: SceneryList): void {
    if (!this.#contents) throw disposedError('snapshot');
    const { engine } = this;
    const contents = this.#contents;
    checked(engine.raw.restore(contents.raw));
    engine.reports.forgetAfter(contents.round);
    scenery.clear();
    contents.scenery.forEach((description, item) => scenery.set(item, description));
    const later = [...engine.instances.values()].filter((instance) => !contents.instances.has(instance));
    for (const [instance, { effect, autoDispose }] of contents.instances) {
      instance.adopt(effect);
      instance.autoDispose = autoDispose;
      instance.enter('live');
    }
    for (const instance of later) instance.enter('disposed');
    try {
      visitAll(contents.restorers, invoke);
    } finally {
      announceAll([...contents.instances.keys(), ...later]);
    }
  }

  /** Frees its memory. Repeating this does nothing. */
  dispose(): void {
    this.engine.atRest(() => {
      this.#contents?.raw.free();
      this.#contents = undefined;
    });
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
