//! All the state of a world, and copying it.

use glam::Vec3;

use super::instance::Instance;
use crate::collision::{Colliders, Fields};
use crate::emitter::Budget;
use crate::random::SeedSequence;
use crate::{Error, memory};

/// Everything that decides what a world does next, as one value.
pub struct Snapshot {
    /// By ascending id.
    pub(crate) instances: Vec<Instance>,
    /// How many of them have been disposed since the latest update.
    pub(super) gaps: usize,
    /// One of them, or of the gaps, has a script.
    pub(super) has_scripts: bool,
    pub(super) colliders: Colliders,
    pub(super) fields: Fields,
    pub(super) seeds: SeedSequence,
    pub(crate) budget: Budget,
    /// The sum of all shifts.
    pub(super) origin: Vec3,
}

impl Snapshot {
    pub(super) fn bytes(&self) -> usize {
        self.instances.iter().filter(|instance| !instance.is_gap()).map(Instance::bytes).sum()
    }

    #[inline(never)]
    pub(super) fn close_gaps(&mut self) {
        if std::mem::take(&mut self.gaps) > 0 {
            self.instances.retain(|instance| !instance.is_gap());
            self.has_scripts = self.has_scripts && self.instances.iter().any(|instance| instance.effect.0.has_scripts);
        }
    }

    #[inline(never)]
    pub(super) fn try_clone(&self) -> Result<Snapshot, Error> {
        let instances = memory::copy_each(&self.instances, Instance::try_clone).ok_or_else(memory::shortage)?;
        memory::require(self.colliders.bytes() + self.fields.bytes())?;
        Ok(Snapshot {
            instances,
            colliders: self.colliders.clone(),
            fields: self.fields.clone(),
            seeds: self.seeds.clone(),
            ..*self
        })
    }
}

impl Clone for Snapshot {
    /// Aborts without the memory, as a `Vec`'s does. [`super::World::snapshot`] returns an error instead.
    fn clone(&self) -> Snapshot {
        self.try_clone().unwrap_or_else(|_| std::alloc::handle_alloc_error(std::alloc::Layout::for_value(self)))
    }
}
