//! What a step needs from the world and the instance.

use glam::Vec3;

use super::events::EventLog;
use super::motion::RowSet;
use crate::collision::{Colliders, Fields, Impact, Obstacle};
use crate::generator::Workspace;
use crate::memory::reserve_total;
use crate::simd::F4;
use crate::store::{Heritage, Lanes, RowMove, Run};

/// What a whole world may hold, and holds now.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    pub max_particles: usize,
    pub particles: usize,
    pub runs: usize,
    /// What the live trails have room for.
    pub trail_points: usize,
    /// The particles times steps of plays with a time scale above 1, in the running update.
    pub fast_work: usize,
    /// Births, runs, events and steps that found no room.
    pub dropped: f64,
}

/// An instance's live adjustments.
#[derive(Clone, Copy)]
pub struct Controls {
    pub rate_scale: f64,
    /// The share of its rates that its distance and the world's budget leave it.
    pub birth_share: f32,
    pub size_scale: f32,
    pub tint: F4,
}

/// A run on its way to its target.
pub struct Firing {
    pub target: usize,
    pub run: Run,
    pub heritage: Heritage,
}

/// Buffers that outlive a step only so that the next one need not allocate.
pub struct Scratch {
    pub work: Workspace,
    pub progress: Lanes,
    /// For each crew of the running wave, the rows whose life has ended.
    pub expired: Vec<RowSet>,
    /// Rows whose life ended in this step, and rows to remove. They differ for trails, which outlast their particle.
    pub died: Vec<u32>,
    pub removed: Vec<u32>,
    pub moves: Vec<RowMove>,
    /// The largest emitter that those three have room for.
    rows: usize,
    pub firings: Vec<Firing>,
    /// The rows that hit a collider.
    pub impacts: Vec<(usize, Impact)>,
    pub obstacles: Vec<Obstacle>,
}

impl Default for Scratch {
    fn default() -> Scratch {
        Scratch {
            work: Workspace::default(),
            progress: bytemuck::Zeroable::zeroed(),
            expired: Vec::new(),
            died: Vec::new(),
            removed: Vec::new(),
            moves: Vec::new(),
            rows: 0,
            firings: Vec::new(),
            impacts: Vec::new(),
            obstacles: Vec::new(),
        }
    }
}

impl Scratch {
    /// The most rows, up to `wanted`, that an emitter may have. Removing them frees memory, and so must need none.
    #[inline(always)]
    pub fn admit(&mut self, wanted: usize) -> usize {
        if wanted <= self.rows || self.grow(wanted.next_power_of_two()) { wanted } else { self.rows }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, rows: usize) -> bool {
        let has_grown = reserve_total(&mut self.died, rows)
            && reserve_total(&mut self.removed, rows)
            && reserve_total(&mut self.moves, rows / 2);
        has_grown.then(|| self.rows = rows).is_some()
    }
}

pub struct Context<'a> {
    pub dt: f64,
    pub origin: Vec3,
    pub camera: Vec3,
    pub colliders: &'a Colliders,
    pub fields: &'a Fields,
    pub controls: Controls,
    /// Births take their ids and nothing else, since they would be gone before the prewarm ends.
    pub skips_births: bool,
    pub budget: &'a mut Budget,
    pub scratch: &'a mut Scratch,
    pub events: &'a mut EventLog,
}

/// The part of a [`Context`] that kernels see.
pub struct Ambient<'a> {
    pub dt: f64,
    pub origin: Vec3,
    pub camera: Vec3,
    pub fields: &'a Fields,
    pub controls: Controls,
}

impl<'a> Context<'a> {
    #[inline(always)]
    pub fn ambient(&self) -> Ambient<'a> {
        Ambient { dt: self.dt, origin: self.origin, camera: self.camera, fields: self.fields, controls: self.controls }
    }
}
