//! Plays share a kernel's call only if their rows lie side by side, and sleepers come between them. So once plays have
//! woken or fallen asleep, those that are awake take new berths in their order, a few in each update.

use crate::world::Instance;

const STORES_PER_UPDATE: usize = 24;
/// Updates from the start of one sweep to that of the next, at the least.
const REST: u32 = 60;

#[derive(Default)]
pub struct Regrouping {
    pub is_needed: bool,
    /// The place of the next play, while a sweep is under way.
    next: Option<usize>,
    rest: u32,
}

impl Regrouping {
    #[inline(never)]
    pub fn go_on(&mut self, instances: &mut [Instance]) {
        self.rest = self.rest.saturating_sub(1);
        if self.next.is_none() && self.rest == 0 && std::mem::take(&mut self.is_needed) {
            self.next = Some(0);
            self.rest = REST;
        }
        let Some(first) = self.next.take() else { return };
        let mut moved = 0;
        for (place, instance) in instances.iter_mut().enumerate().skip(first) {
            if moved >= STORES_PER_UPDATE {
                return self.next = Some(place);
            }
            let is_asleep = instance.sleep.is_asleep;
            if is_asleep || instance.can_sleep() {
                for (emitter, spec) in instance.parts() {
                    moved += usize::from(spec.pool.as_ref().is_some_and(|pool| emitter.store.regroup(pool, is_asleep)));
                }
            }
        }
    }
}
