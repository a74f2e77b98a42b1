// Whatever keys are mixed, a moving play that is edited live draws the same after a rollback, when stored, and among others.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Effect, World, init } from 'emberwake';
import { STEP, pose } from '../support/records.mjs';
import { SchemaSampler } from '../support/schema-sampler.mjs';

await init();

/** Enough to reach a dissolve whose records have spare lanes. */
const SEEDS = 100;
const FRAME = STEP * 0.8;
const [SAVED_AT, EDITED_AT, END] = [20, 30, 50];

class Show {
  world = new World({ seed: 1 });
  #list = this.world.createDrawList();
  #batches = [];

  /** `neighbours` plays of the same effects share its pools, and are not drawn. */
  constructor(first, second, neighbours = 0) {
    this.second = second;
    this.world.addCollider({ type: 'plane', position: [0, -0.5, 0] });
    this.world.addField({ type: 'wind' });
    const start = (seed) => this.world.play(first, { seed, autoDispose: false });
    this.plays = Array.from({ length: neighbours + 1 }, (_, index) => start(neighbours - index));
    this.play = this.plays.at(-1);
  }

  #route() {
    this.#batches = this.play.effect.looks.map((look, index) => {
      const batch = this.#list.addBatch(look);
      this.#list.route(this.play, index, batch);
      return batch;
    });
  }

  /** The records after each frame. */
  run(from, to) {
    const pictures = [];
    for (let frame = from; frame < to; frame++) {
      if (frame === EDITED_AT) for (const play of this.plays) play.setEffect(this.second);
      if (frame === EDITED_AT || frame === from) this.#route();
      this.play.set('power', 1 + frame / 50);
      this.play.setMatrix(pose([frame / 20], frame / 30));
      this.world.update(FRAME);
      pictures.push(this.#batches.map(({ records, count, layout }) => records.slice(0, count * layout.stride)));
    }
    return pictures;
  }
}

function wholeRun(...settings) {
  const show = new Show(...settings);
  const pictures = [...show.run(0, SAVED_AT), ...show.run(SAVED_AT, END)];
  show.world.dispose();
  return pictures;
}

function assertSame(actual, expected, what) {
  const bytesOf = (batches) => Buffer.concat(batches.map((records) => new Uint8Array(records.buffer)));
  const frame = actual.findIndex((batches, index) => !bytesOf(batches).equals(bytesOf(expected[index])));
  assert.equal(frame, -1, `${what}, frame ${frame} differs`);
}

function check(seed) {
  const sampler = new SchemaSampler(seed);
  const before = sampler.emitters(50);
  const effects = [before, sampler.emitters(15, before)].map((emitters) => new Effect(emitters));
  const show = new Show(...effects);
  const opening = show.run(0, SAVED_AT);
  const snapshot = show.world.snapshot();
  const rest = show.run(SAVED_AT, END);
  show.world.restore(snapshot);
  assertSame(show.run(SAVED_AT, END), rest, `seed ${seed}: after a rollback`);
  show.world.dispose();

  const pictures = [...opening, ...rest];
  const stored = effects.map((effect) => Effect.parse(JSON.stringify(effect)));
  assertSame(wholeRun(...stored), pictures, `seed ${seed}: when stored`);
  assertSame(wholeRun(...effects, 3), pictures, `seed ${seed}: among others`);
  const isFinite = pictures.flat().every((records) => records.every(Number.isFinite));
  assert.ok(isFinite, `seed ${seed}: a record is not finite`);
  return pictures.at(-1).some((records) => records.length > 0);
}

test('random mixes of all keys roll back, store, pool and take live edits', () => {
  let drawn = 0;
  for (let seed = 1; seed <= SEEDS; seed++) drawn += Number(check(seed));
  assert.ok(drawn > SEEDS * 0.7, `only ${drawn} of ${SEEDS} effects drew anything`);
});
