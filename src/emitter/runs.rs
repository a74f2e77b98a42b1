//! Sub-emitter runs. Each has its own clock and matrix, and lives with the emitter it emits on.

use glam::{Affine3A, Vec3};

use super::clock::Clock;

/// In place of a row or run index.
pub const NONE: u32 = u32::MAX;

#[derive(Clone)]
pub struct Run {
    pub clock: Clock,
    pub matrix: Affine3A,
    /// Where the matrix had its origin a step earlier.
    pub previous_origin: Vec3,
    /// The parent particle's velocity in the world.
    pub velocity: Vec3,
    pub parent: u32,
    pub velocity_basis: bool,
    /// It emits after its target's step, not before.
    pub late: bool,
    /// The parent particle's row and id; the row is [`NONE`] once the run no longer follows it.
    pub row: u32,
    pub id: u32,
    pub emitting: bool,
    /// Particles that are drawn with this run's matrix, and so keep it alive.
    pub children: u32,
}

impl Run {
    pub fn is_open(&self) -> bool {
        self.emitting || self.children > 0
    }
}

/// Indices are stable, because particles hold them.
#[derive(Clone, Default)]
pub struct Runs {
    pub list: Vec<Run>,
    free: Vec<u32>,
}

impl Runs {
    pub fn open_count(&self) -> usize {
        self.list.len() - self.free.len()
    }

    /// False if there is no memory for it.
    pub fn open(&mut self, run: Run) -> bool {
        match self.free.pop() {
            Some(index) => self.list[index as usize] = run,
            None if self.list.try_reserve(1).is_ok() => self.list.push(run),
            None => return false,
        }
        true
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
    }

    /// A run's matrix, moved on by a fraction of a step.
    pub fn drawn_matrix(&self, index: u32, fraction: f32) -> Option<Affine3A> {
        let Run { matrix, previous_origin, .. } = self.list.get(index as usize)?;
        let moved = matrix.translation - glam::Vec3A::from(*previous_origin);
        Some(Affine3A { translation: matrix.translation + moved * fraction, ..*matrix })
    }

    pub fn matrix_of(&self, index: u32) -> Option<Affine3A> {
        self.list.get(index as usize).map(|run| run.matrix)
    }
}
