//! Sub-emitter runs. Each has its own clock and matrix, and lives with the emitter it emits on.

use glam::{Affine3A, Quat, Vec3};

use super::MaybeIndex;
use crate::leg::Spacing;
use crate::memory;
use crate::simd::F4;

/// How far one source of births has come: an emitter's own emission, or a run.
#[derive(Clone, Copy, Default)]
pub struct EmissionClock {
    /// Seconds into the current loop.
    pub time: f64,
    /// Births owed by the rate. It is rounded up, so it is usually negative.
    pub owed: f64,
    /// The moments of those births.
    pub spacing: Spacing,
    /// Distance moved since the last distance birth.
    pub distance: f64,
    /// The next of the emitter's burst cycles.
    pub next_cycle: usize,
    /// Tells the chances of this loop or run from those of others.
    pub round: u32,
    /// Seconds that a run has waited for the start delay.
    pub waited: f64,
}

/// The parent particle, as far as a run's particles may take after it.
#[derive(Clone, Copy, Default)]
pub struct Heritage {
    pub color: F4,
    pub size: F4,
    pub angle: f32,
    /// In the world.
    pub orientation: Quat,
    /// As a share of its life.
    pub life_left: f32,
}

#[derive(Clone, Copy)]
pub struct Run {
    pub clock: EmissionClock,
    pub matrix: Affine3A,
    /// Where the matrix had its origin a step earlier.
    pub previous_origin: Vec3,
    /// The parent particle's velocity in the world.
    pub velocity: Vec3,
    pub parent: u32,
    pub basis: Basis,
    /// It emits after its target's step, not before.
    pub late: bool,
    /// The parent particle's row and id; there is no row once the run no longer follows it.
    pub row: Option<u32>,
    pub id: u32,
    pub emitting: bool,
    /// Particles that are drawn with this run's matrix, and so keep it alive.
    pub children: u32,
    /// It emits only while it has a row.
    pub ends_with_parent: bool,
    /// What its particles inherit, as bits.
    pub traits: u8,
}

impl Run {
    /// It stays where it is from now on.
    pub fn let_go(&mut self) {
        self.row = None;
        self.previous_origin = self.matrix.translation.into();
    }

    pub fn is_open(&self) -> bool {
        self.emitting || self.children > 0
    }
}

/// Indices are stable, because particles hold them.
#[derive(Default)]
pub struct Runs {
    pub list: Vec<Run>,
    /// It has room for all, so that closing one needs no memory.
    free: Vec<u32>,
    /// Those that emit, in the order in which they were opened. A GPU gives ids in that order too.
    pub queue: Vec<u32>,
    /// By index, as far as the last run that has any traits.
    pub heritages: Vec<Heritage>,
}

impl Runs {
    /// `None` if there is no memory.
    pub fn try_clone(&self) -> Option<Runs> {
        let mut copy = Runs {
            list: memory::copy(&self.list)?,
            free: memory::copy(&self.free)?,
            queue: memory::copy(&self.queue)?,
            heritages: memory::copy(&self.heritages)?,
        };
        memory::reserve_total(&mut copy.free, self.list.len()).then_some(copy)
    }

    pub fn open_count(&self) -> usize {
        self.list.len() - self.free.len()
    }

    /// Returns its index, unless there is no memory for it.
    pub fn open(&mut self, run: Run, heritage: &Heritage) -> Option<usize> {
        memory::reserve(&mut self.queue, 1).then_some(())?;
        self.place(run, heritage).inspect(|&index| self.queue.push(index as u32))
    }

    fn place(&mut self, run: Run, heritage: &Heritage) -> Option<usize> {
        if run.traits != 0 {
            let index = self.free.last().map_or(self.list.len(), |&index| index as usize);
            memory::reserve_total(&mut self.heritages, index + 1).then_some(())?;
            self.heritages.resize(self.heritages.len().max(index + 1), *heritage);
            self.heritages[index] = *heritage;
        }
        if let Some(index) = self.free.pop() {
            self.list[index as usize] = run;
            return Some(index as usize);
        }
        let index = self.list.len();
        (memory::reserve_total(&mut self.free, index + 1) && memory::push(&mut self.list, run)).then_some(index)
    }

    /// Changes an open run, and frees it if that closed it. Returns how many were freed.
    pub fn change(&mut self, index: u32, change: impl FnOnce(&mut Run)) -> usize {
        let Some(run) = self.list.get_mut(index as usize).filter(|run| run.is_open()) else { return 0 };
        change(run);
        if run.is_open() {
            return 0;
        }
        self.free.push(index);
        if self.free.len() == self.list.len() {
            self.clear();
        }
        1
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.free.clear();
        self.queue.clear();
        self.heritages.clear();
    }

    /// Frees a large list. None of its runs may be open.
    pub fn trim(&mut self) {
        if self.list.capacity() > 256 {
            *self = Runs::default();
        }
    }

    /// A run's matrix, moved on by a fraction of a step.
    pub fn drawn_matrix(&self, anchor: MaybeIndex, fraction: f32) -> Option<Affine3A> {
        let Run { matrix, previous_origin, .. } = self.list.get(anchor.get()? as usize)?;
        let moved = matrix.translation - glam::Vec3A::from(*previous_origin);
        Some(Affine3A { translation: matrix.translation + moved * fraction, ..*matrix })
    }

    pub fn matrix_of(&self, anchor: MaybeIndex) -> Option<Affine3A> {
        self.list.get(anchor.get()? as usize).map(|run| run.matrix)
    }
}

/// Where a run has its axes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    /// The particle's rotation.
    Own,
    /// Z is the velocity, length included.
    Velocity,
    /// -Z is the velocity's direction.
    Looking,
}
