//! Pulls the next few instances into the cache together. With hundreds of small emitters, waiting for memory one
//! miss at a time would take longer than their arithmetic.

use super::Instance;

const INSTANCES: usize = 24;
/// Well within a second-level cache.
const BYTES: usize = 192 * 1024;

/// Returns how many instances it has fetched: at least one.
#[inline(never)]
pub fn prefetch(instances: &[Instance], sink: &mut u32) -> usize {
    let instances = &instances[..instances.len().min(INSTANCES)];
    for instance in instances {
        *sink ^= instance.emitters.iter().fold(0, |sum, emitter| sum ^ emitter.prefetch());
    }
    let mut bytes = 0;
    for (index, instance) in instances.iter().enumerate() {
        for emitter in &instance.emitters {
            bytes += emitter.store.prefetch(sink);
            if bytes > BYTES {
                return index + 1;
            }
        }
    }
    instances.len()
}
