import assert from 'node:assert/strict';

/** Takes a result of `kit.bothSides`. */
export function assertSameParticles(emitters, least = 10) {
  emitters.forEach(({ records, gpuRecords, hasSameIds, differing, where }, index) => {
    assert.ok(records >= least, `emitter ${index} has only ${records} records`);
    assert.equal(gpuRecords, records, `emitter ${index} has another number of records`);
    assert.ok(hasSameIds, `emitter ${index} has other particles, or has them in another order`);
    assert.equal(differing, 0, `${differing} records of emitter ${index} differ, most in ${where}`);
  });
}
